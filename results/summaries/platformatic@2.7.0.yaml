# Written by `npm run results`, from sealed evidence.

- digest: 4b3642a66fadcd7c7beb47f1d05dde077eee69a96909a668e4e556acf264f9ba
  started: 2026-12-31T07:54:09.284Z
  kafka: 4.3.1
  passed: []
  failed:
    adversary/rebalance-while-starting.log-start.classic: [CONS-001]
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, CONS-001, CONS-002, CONS-003, CONS-004, CONS-005, CONS-006, CONS-007, CONS-009, CONS-010, CONS-012, CONS-101, CONS-102, HARNESS-001, LIFE-001, LIFE-011, LIFE-012, LIFE-015, PROTO-001, PROTO-002, WIRE-101, WIRE-102, WIRE-103, WIRE-105, WIRE-106]
- digest: cd0524124b3ab7ed13a70663f8f0a4ff1b4774d79f1d0394b4b9081d751f5ab4
  started: 2027-01-01T23:31:15.290Z
  kafka: 4.3.1
  passed: []
  failed:
    adversary/group-outage.heartbeat: [CONS-005, WIRE-102]
    adversary/rebalance-while-starting.committed-offset.classic: [CONS-001]
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, CONS-001, CONS-002, CONS-003, CONS-004, CONS-005, CONS-006, CONS-007, CONS-009, CONS-010, CONS-012, CONS-101, CONS-102, HARNESS-001, LIFE-001, LIFE-011, LIFE-012, LIFE-015, PROTO-001, PROTO-002, WIRE-101, WIRE-102, WIRE-103, WIRE-105]
