# Written by `npm run results`, from sealed evidence.

- digest: 5a1098933d9da264c51dd2b497f18a1f5e56fce962c86598a5dbf115c5912556
  started: 2026-12-26T09:46:45.391Z
  kafka: 4.3.1
  passed: [adversary/close-in-rebalance.slow.cooperative, adversary/produce-pipelined.disconnect_after_request, consumer/topic-deleted.classic]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CONS-001, CONS-002, CONS-003, CONS-004, CONS-009, CONS-012, CONS-014, CONS-101, CONS-102, CONS-104, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, NET-001, NET-002, NET-004, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-011, PROD-103, PROTO-001, PROTO-002]
- digest: 46b11eb25e9f12548788ecced250088340ef5c71b7af591d04d99339dede58b4
  started: 2026-12-26T23:43:15.474Z
  kafka: 4.3.1
  passed: []
  failed:
    adversary/close-behind-commit.cooperative.told-to-rejoin: [CLIENT-101]
    adversary/produce-large-batch-retried: [CLIENT-001]
    consumer/close-after-deletion.revoked: [CLIENT-101]
    consumer/redundant-controls.classic: [CONS-101]
    security/round-trip.scram-sha-256: [CLIENT-101]
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CONS-001, CONS-002, CONS-003, CONS-004, CONS-005, CONS-006, CONS-007, CONS-009, CONS-010, CONS-012, CONS-014, CONS-101, CONS-102, CONS-104, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, PROD-001, PROD-002, PROD-005, PROD-006, PROD-101, PROD-103, PROTO-001, PROTO-002]
