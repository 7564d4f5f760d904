# Written by `npm run results`, from sealed evidence.

- digest: 7d6943079a3658603a46010f85eff0db148f5fd6770904d156b12d9ffa4806e3
  started: 2027-01-01T23:17:18.892Z
  kafka: 4.3.1
  passed: [admin/missing-partition.list-offsets]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [ADMIN-005, ADMIN-019, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, HARNESS-001, LIFE-001, LIFE-005, LIFE-006, LIFE-103, PROTO-001, PROTO-002, WIRE-105, WIRE-108]
