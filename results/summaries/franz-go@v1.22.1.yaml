# Written by `npm run results`, from sealed evidence.

- digest: 0e86c58601f9c6a1db754e7a59b8f00b077b41e9806230a826b6476127e8208a
  started: 2027-01-01T23:30:07.374Z
  kafka: 4.3.1
  passed: [consumer/overtaken-by-deletion.classic]
  failed:
    adversary/close-in-rebalance.endless.eager: [CLIENT-101]
    adversary/produce-given-up.not-leader.idempotent: [PROD-003]
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, CONS-001, CONS-002, CONS-003, CONS-004, CONS-009, CONS-012, CONS-014, CONS-101, CONS-102, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, LIFE-103, PROD-001, PROD-002, PROD-003, PROD-005, PROD-006, PROD-010, PROD-103, PROTO-001, PROTO-002, WIRE-101, WIRE-102, WIRE-103, WIRE-104, WIRE-105, WIRE-106, WIRE-108]
