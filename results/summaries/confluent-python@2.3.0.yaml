# Written by `npm run results`, from sealed evidence.

- digest: 5a1098933d9da264c51dd2b497f18a1f5e56fce962c86598a5dbf115c5912556
  started: 2026-12-26T09:46:45.391Z
  kafka: 4.3.1
  passed: [adversary/close-in-rebalance.slow.cooperative, adversary/produce-pipelined.disconnect_after_request, consumer/topic-deleted.classic]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CONS-001, CONS-002, CONS-003, CONS-004, CONS-009, CONS-012, CONS-014, CONS-101, CONS-102, CONS-104, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, NET-001, NET-002, NET-004, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-011, PROD-103, PROTO-001, PROTO-002]
- digest: a834418d2eda116d2b06a15020a35ac1cac5968255bf488d94bbf827cb4cca9b
  started: 2027-01-01T23:20:12.326Z
  kafka: 4.3.1
  passed: []
  failed:
    adversary/close-behind-commit.cooperative.told-to-rejoin: [CLIENT-101]
    adversary/produce-large-batch-retried: [CLIENT-001, CLIENT-101]
    consumer/close-after-deletion.revoked: [CLIENT-101]
    consumer/redundant-controls.classic: [CONS-101]
    security/round-trip.scram-sha-256: [CLIENT-101]
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, CLIENT-105, CONS-001, CONS-002, CONS-003, CONS-004, CONS-005, CONS-006, CONS-007, CONS-009, CONS-010, CONS-012, CONS-014, CONS-101, CONS-102, CONS-104, CONS-110, HARNESS-001, LIFE-001, LIFE-002, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, LIFE-103, PROD-001, PROD-002, PROD-005, PROD-006, PROD-103, PROTO-001, PROTO-002, WIRE-101, WIRE-102, WIRE-103, WIRE-104, WIRE-105, WIRE-106, WIRE-108]
