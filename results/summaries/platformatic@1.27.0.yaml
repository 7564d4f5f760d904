# Written by `npm run results`, from sealed evidence.

- digest: 144c759b4d9ed615fc54a7d5909f56dfe80f679eb9aea11f256ccbe780e9a0e4
  started: 2027-01-01T23:15:19.667Z
  kafka: 4.3.1
  passed: [group/resume-from-commit.classic, producer/null-and-empty]
  failed:
    admin/missing-partition.list-offsets: [CLIENT-102]
    adversary/told-to-rejoin.old-generation: [CONS-005, WIRE-102]
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, CONS-001, CONS-002, CONS-003, CONS-004, CONS-005, CONS-006, CONS-007, CONS-009, CONS-010, CONS-012, CONS-101, CONS-102, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, LIFE-103, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-011, PROTO-001, PROTO-002, WIRE-101, WIRE-102, WIRE-103, WIRE-105, WIRE-108]
