# Written by `npm run results`, from sealed evidence.

- digest: 4a79dfb2edea80fd7ced88b72df67269ee17ea4ca139d1f6e225f1f9684681a1
  started: 2027-01-01T23:29:18.253Z
  kafka: 4.3.1
  passed: [adversary/produce-out-of-retries.timed-out]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-103, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-011, PROD-103, PROTO-001, PROTO-002, WIRE-101, WIRE-104, WIRE-105]
