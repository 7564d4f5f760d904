# Written by `npm run results`, from sealed evidence.

- digest: c0bf930e30827a7680c88787cc5b2fcabaef6db22ca1f97634c3204e1c655491
  started: 2026-12-26T06:35:07.647Z
  kafka: 4.3.1
  passed: []
  failed:
    consumer/record-bytes.classic: [CONS-012]
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CONS-001, CONS-002, CONS-003, CONS-004, CONS-009, CONS-012, CONS-101, CONS-102, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-011, PROTO-001, PROTO-002]
- digest: a94790a2b463148b92a83e51d0e36d83be22274a1f09322fb5e2a00aae706661
  started: 2026-12-26T23:30:40.989Z
  kafka: 4.3.1
  passed: []
  failed:
    group/resume-from-commit.classic: [CONS-012, CONS-101, CONS-102]
    producer/null-and-empty: [PROD-003, PROD-006]
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CONS-001, CONS-002, CONS-003, CONS-004, CONS-009, CONS-012, CONS-101, CONS-102, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-011, PROTO-001, PROTO-002]
