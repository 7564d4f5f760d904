# Written by `npm run results`, from sealed evidence.

- digest: 06159a8f046f9a1bd105fa6779af26d00f486f9db1bf5ec16e3a3fcbbcec2e22
  started: 2026-12-26T23:31:08.294Z
  kafka: 4.3.1
  passed: [group/resume-from-commit.classic, producer/null-and-empty]
  failed:
    admin/missing-partition.list-offsets: [CLIENT-102]
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CONS-001, CONS-002, CONS-003, CONS-004, CONS-009, CONS-012, CONS-101, CONS-102, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-011, PROTO-001, PROTO-002]
- digest: 7ddae74a1128f0d1c2733f8b39c1a909afacad5e97e5c7b04be02d227ec2071e
  started: 2026-12-31T07:57:52.517Z
  kafka: 4.3.1
  passed: []
  failed:
    adversary/told-to-rejoin.old-generation: [CONS-005, WIRE-102]
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, CONS-001, CONS-002, CONS-003, CONS-004, CONS-005, CONS-006, CONS-007, CONS-009, CONS-010, CONS-012, CONS-101, CONS-102, HARNESS-001, LIFE-001, LIFE-011, PROTO-001, PROTO-002, WIRE-101, WIRE-102, WIRE-103, WIRE-105]
