# Written by `npm run results`, from sealed evidence.

- digest: 6054b619dc72c6eff8cdd6c45abf42e7b37c69c799792a3f11f52225c04cce91
  started: 2026-12-26T09:47:49.059Z
  kafka: 4.3.1
  passed: [adversary/close-in-rebalance.slow.cooperative, adversary/produce-pipelined.disconnect_after_request, consumer/topic-deleted.classic, producer/topic-recreated.plain]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CONS-001, CONS-002, CONS-003, CONS-004, CONS-009, CONS-012, CONS-014, CONS-101, CONS-102, CONS-104, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, NET-001, NET-002, NET-004, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-011, PROD-103, PROTO-001, PROTO-002]
- digest: a1406a301d7534a04762ad1f1a1dc652344a8ad72af4aab750bd4921793c43c4
  started: 2027-01-01T23:21:16.523Z
  kafka: 4.3.1
  passed: [adversary/close-behind-commit.cooperative.told-to-rejoin, adversary/produce-large-batch-retried, consumer/close-after-deletion.revoked, consumer/redundant-controls.classic, security/round-trip.scram-sha-256]
  failed:
    lifecycle/consumer-calls-after-close.resume: [CLIENT-102]
    producer/many-topics-recreated: [CLIENT-102]
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, CLIENT-105, CONS-001, CONS-002, CONS-003, CONS-004, CONS-005, CONS-006, CONS-007, CONS-009, CONS-010, CONS-012, CONS-014, CONS-101, CONS-102, CONS-104, CONS-110, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, LIFE-103, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-011, PROD-101, PROD-103, PROTO-001, PROTO-002, WIRE-101, WIRE-102, WIRE-103, WIRE-104, WIRE-105, WIRE-106, WIRE-108]
