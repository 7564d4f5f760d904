# Written by `npm run results`, from sealed evidence.

- digest: ab5ff67448458b25d2bf356141b97840aa55a22a6856c830feedd67729db5a0f
  started: 2026-12-26T09:37:26.670Z
  kafka: 4.3.1
  passed: [network/consumer-interrupted.cut.classic]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CONCUR-001, CONCUR-002, CONCUR-003, CONCUR-004, CONS-001, CONS-002, CONS-003, CONS-004, CONS-005, CONS-006, CONS-007, CONS-009, CONS-010, CONS-012, CONS-014, CONS-101, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, NET-001, NET-002, NET-004, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-011, PROD-103, PROTO-001, PROTO-002]
- digest: b387309d8f4eed5aa3b6d2114c73e055b23b2fa709aa4587f7023f02dc42b190
  started: 2027-01-01T23:03:15.903Z
  kafka: 4.3.1
  passed: [adversary/consumer-long-election, consumer/headers.classic.repeated, producer/overlapping-sends.idempotent]
  failed:
    consumer/seek-several.classic: [CONS-001, CONS-101]
    group/more-members-than-partitions.classic: [CONS-005]
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, CLIENT-105, CONCUR-001, CONCUR-002, CONCUR-003, CONCUR-004, CONS-001, CONS-002, CONS-003, CONS-004, CONS-005, CONS-006, CONS-007, CONS-009, CONS-010, CONS-012, CONS-014, CONS-101, CONS-102, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, LIFE-103, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-011, PROD-103, PROTO-001, PROTO-002, WIRE-101, WIRE-102, WIRE-103, WIRE-105, WIRE-106, WIRE-108]
