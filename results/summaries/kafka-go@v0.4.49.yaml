# Written by `npm run results`, from sealed evidence.

- digest: 650404a0c78325f487e942c5b74a13bab80436ccec09f30d4f7e42cb77e05ba4
  started: 2027-01-01T23:44:36.084Z
  kafka: 4.3.1
  passed: [admin/alter-offset.back]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [ADMIN-011, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CONS-001, CONS-002, CONS-004, CONS-009, CONS-012, CONS-101, HARNESS-001, LIFE-001, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, LIFE-103, PROTO-001, PROTO-002, WIRE-101, WIRE-102, WIRE-103, WIRE-105, WIRE-108]
