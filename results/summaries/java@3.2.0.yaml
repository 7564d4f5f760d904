# Written by `npm run results`, from sealed evidence.

- digest: 39758b296f5563c488c0a5d98993795286863fdb43e7f1c3b5f39ebbd322e66b
  started: 2027-01-01T23:25:16.685Z
  kafka: 4.3.1
  passed: [transaction/failed-send.broker]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, HARNESS-001, LIFE-001, LIFE-005, LIFE-006, LIFE-013, LIFE-014, LIFE-101, LIFE-103, PROD-004, PROD-007, PROD-008, PROD-009, PROD-103, PROTO-001, PROTO-002, TXN-001, TXN-002, TXN-004, TXN-005, TXN-006, TXN-101, WIRE-101, WIRE-105, WIRE-108]
