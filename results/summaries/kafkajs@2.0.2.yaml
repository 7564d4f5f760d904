# Written by `npm run results`, from sealed evidence.

- digest: 92ff164cdc2fa1da5154ac5eb2ba347d9842d793bf786bea7ddd5a2260336c25
  started: 2026-12-26T23:39:35.211Z
  kafka: 4.3.1
  passed: [consumer/seek-several.classic, group/more-members-than-partitions.classic]
  failed:
    policy/denied-topic-spares-others.all: [CLIENT-001]
    transaction/empty.commit: [CLIENT-001, TXN-001]
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CONS-001, CONS-002, CONS-003, CONS-004, CONS-005, CONS-006, CONS-007, CONS-009, CONS-010, CONS-012, CONS-014, CONS-101, CONS-102, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-013, LIFE-015, POLICY-001, POLICY-002, POLICY-003, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROTO-001, PROTO-002, TXN-001, TXN-102]
