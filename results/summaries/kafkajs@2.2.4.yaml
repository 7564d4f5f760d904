# Written by `npm run results`, from sealed evidence.

- digest: 655bb03b9641a62ad78a2640cd2780d46d0c44a5166275dd3a87e192716362af
  started: 2026-12-26T23:40:21.072Z
  kafka: 4.3.1
  passed: [adversary/told-to-rejoin.old-generation, policy/consumer-quota.classic, security/round-trip.sasl-plain]
  failed:
    adversary/produce-given-up.replies-lost.idempotent: [PROD-003]
    consumer/interleaved-transactions.classic.reversed.both-abort: [CONS-103]
    producer/headers.null: [CLIENT-001]
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CONS-001, CONS-002, CONS-003, CONS-004, CONS-005, CONS-006, CONS-007, CONS-009, CONS-010, CONS-012, CONS-101, CONS-102, CONS-103, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, POLICY-001, POLICY-004, PROD-001, PROD-002, PROD-003, PROD-005, PROD-006, PROD-010, PROD-011, PROD-103, PROTO-001, PROTO-002]
