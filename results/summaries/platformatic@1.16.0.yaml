# Written by `npm run results`, from sealed evidence.

- digest: 58a340e06f793369f93d6ef1252fb8b774fddbbf21ebfc0b973b2f586bf69f77
  started: 2027-01-01T23:16:57.576Z
  kafka: 4.3.1
  passed: [consumer/fetch-limits.classic.cut-response]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CONS-001, CONS-002, CONS-004, CONS-009, CONS-012, CONS-101, HARNESS-001, LIFE-001, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, LIFE-103, PROTO-001, PROTO-002, WIRE-101, WIRE-102, WIRE-103, WIRE-105, WIRE-108]
