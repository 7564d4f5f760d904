# Written by `npm run results`, from sealed evidence.

- digest: afc19dc01141d58db3b3c6e7ee19d699b9fdaec0b7b49442694a1adf0c6c7e64
  started: 2027-01-01T06:32:25.917Z
  kafka: 4.3.1
  passed: [admin/add-partitions]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [ADMIN-002, ADMIN-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, HARNESS-001, LIFE-001, LIFE-005, LIFE-006, LIFE-103, PROTO-001, WIRE-105, WIRE-108]
