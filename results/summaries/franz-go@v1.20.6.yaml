# Written by `npm run results`, from sealed evidence.

- digest: 43043d52b25661b9d7a25961c33c0afdbc064fb9c275bd404fa5010eb7a07678
  started: 2026-12-26T09:54:43.670Z
  kafka: 4.3.1
  passed: [adversary/produce-given-up.timed-out.idempotent]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-011, PROD-103, PROTO-001, PROTO-002]
- digest: dbeaed3700567a1893b4d3715c6c0c4b2849c59c08c03ce441342944aaeaa0b3
  started: 2026-12-26T23:57:54.633Z
  kafka: 4.3.1
  passed: []
  failed:
    adversary/produce-out-of-retries.timed-out: [PROD-003]
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, PROD-001, PROD-002, PROD-003, PROD-005, PROD-006, PROD-010, PROD-103, PROTO-001, PROTO-002]
