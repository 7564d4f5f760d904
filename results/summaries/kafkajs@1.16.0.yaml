# Written by `npm run results`, from sealed evidence.

- digest: 50f9d2f0734647ff1a8d6901c5215cb6da4b127b04a2ac6ce5fd72befe0bcab0
  started: 2026-12-26T09:36:51.817Z
  kafka: 4.3.1
  passed: [network/consumer-interrupted.cut.classic]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CONCUR-001, CONCUR-002, CONCUR-003, CONCUR-004, CONS-001, CONS-002, CONS-003, CONS-004, CONS-009, CONS-012, CONS-101, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, NET-001, NET-002, NET-004, PROD-001, PROD-002, PROD-003, PROD-005, PROD-006, PROD-011, PROD-103, PROTO-001, PROTO-002]
- digest: 9fca29dae2aaeb06e450311836829044559d674ffe0c38b1b21d90a60e04901e
  started: 2026-12-26T23:37:34.929Z
  kafka: 4.3.1
  passed: []
  failed:
    adversary/consumer-long-election: [CONS-001]
    consumer/headers.classic.repeated: [CONS-012]
    producer/overlapping-sends.idempotent: [CLIENT-001, PROD-003]
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CONCUR-001, CONCUR-002, CONCUR-003, CONCUR-004, CONS-001, CONS-002, CONS-003, CONS-004, CONS-009, CONS-012, CONS-101, CONS-102, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, PROD-001, PROD-002, PROD-003, PROD-005, PROD-006, PROD-011, PROD-103, PROTO-001, PROTO-002]
