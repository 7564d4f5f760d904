# Written by `npm run results`, from sealed evidence.

- digest: 20c713857eeb8e242a6ce08dfb4e77eecb01b687cd43526c29bbcb0dc0eab866
  started: 2027-01-01T23:37:30.337Z
  kafka: 4.3.1
  passed: [admin/add-partitions]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [ADMIN-002, ADMIN-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, HARNESS-001, LIFE-001, LIFE-005, LIFE-006, LIFE-103, PROTO-001, WIRE-105, WIRE-108]
