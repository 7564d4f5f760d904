# Written by `npm run results`, from sealed evidence.

- digest: 5ba04cf66a11a07fd93e3d74ff1ab20b57f2f90ec7536d09a4ec291af63a8985
  started: 2026-12-26T09:49:00.572Z
  kafka: 4.3.1
  passed: [adversary/producer-start.producer-id-loading]
  failed:
    adversary/produce-given-up.timed-out.idempotent: [PROD-003]
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-013, LIFE-014, LIFE-102, PROD-001, PROD-002, PROD-003, PROD-005, PROD-006, PROD-010, PROD-103, PROTO-001, PROTO-002, TXN-002, TXN-004, TXN-005]
- digest: e26e3aae10b9559276ae39eff64a25238c8f68a9a0e1bcad8587db63b0e2c9da
  started: 2027-01-01T23:22:31.937Z
  kafka: 4.3.1
  passed: [adversary/transaction-start.loading]
  failed:
    lifecycle/send-after-close: [LIFE-102]
    transaction/left-open: [CLIENT-001]
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-013, LIFE-014, LIFE-102, LIFE-103, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-103, PROTO-001, PROTO-002, TXN-001, TXN-002, TXN-004, TXN-005, WIRE-101, WIRE-105, WIRE-108]
