# Written by `npm run results`, from sealed evidence.

- digest: 8b409753a1f7b527a4f12a72975893fcde2cd7addf89bad3554e10a8e8d68691
  started: 2026-12-26T23:32:28.785Z
  kafka: 4.3.1
  passed: [admin/missing-partition.list-offsets]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [ADMIN-005, ADMIN-019, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, HARNESS-001, LIFE-001, LIFE-005, LIFE-006, PROTO-001, PROTO-002]
