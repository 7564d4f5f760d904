# Written by `npm run results`, from sealed evidence.

- digest: 43043d52b25661b9d7a25961c33c0afdbc064fb9c275bd404fa5010eb7a07678
  started: 2026-12-26T09:54:43.670Z
  kafka: 4.3.1
  passed: [adversary/produce-given-up.timed-out.idempotent]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-011, PROD-103, PROTO-001, PROTO-002]
- digest: f1eec9ef742d9b1252e776867bdb3c23ff69fa3da8e8f2653d8e6aeca50333bf
  started: 2027-01-01T23:28:38.519Z
  kafka: 4.3.1
  passed: []
  failed:
    adversary/produce-out-of-retries.timed-out: [PROD-003]
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-103, PROD-001, PROD-002, PROD-003, PROD-005, PROD-006, PROD-010, PROD-103, PROTO-001, PROTO-002, WIRE-101, WIRE-104, WIRE-105]
