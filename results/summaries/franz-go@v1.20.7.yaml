# Written by `npm run results`, from sealed evidence.

- digest: 59ced50cd12dd7edbe79b94a29005aa7d91990b29e0d2d11f6a84af52b0264a5
  started: 2026-12-26T23:59:45.209Z
  kafka: 4.3.1
  passed: [adversary/produce-out-of-retries.timed-out]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-011, PROD-103, PROTO-001, PROTO-002]
