# Written by `npm run results`, from sealed evidence.

- digest: 553528b88d737de3716c798bec41306c9b4f525fc880485138f08a0ff496fabe
  started: 2027-01-01T23:06:32.064Z
  kafka: 4.3.1
  passed: [policy/denied-topic-spares-others.all, transaction/empty.commit]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-013, LIFE-014, LIFE-103, POLICY-001, POLICY-002, POLICY-003, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-011, PROD-103, PROTO-001, PROTO-002, TXN-001, TXN-002, TXN-004, TXN-005, WIRE-101, WIRE-105, WIRE-108]
