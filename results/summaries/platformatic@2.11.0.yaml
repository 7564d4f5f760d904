# Written by `npm run results`, from sealed evidence.

- digest: 23421fceddf8cbcf6778e97dad96e146578be3a3ce919c3e57b736079ccbe151
  started: 2026-12-26T09:57:27.279Z
  kafka: 4.3.1
  passed: [group/start-inside-transaction.on-abort]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CONCUR-001, CONCUR-002, CONCUR-003, CONCUR-004, CONS-001, CONS-002, CONS-004, CONS-009, CONS-012, CONS-101, CONS-103, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-011, PROD-103, PROTO-001, PROTO-002]
- digest: 8e695731e427c74e8e8f5d98f4e4ea3d7812756af0811bdea858acff68a6a4c7
  started: 2027-01-01T23:26:26.643Z
  kafka: 4.3.1
  passed: [producer/overlapping-sends.idempotent]
  failed:
    consumer/marker-without-records.classic.abort: [CLIENT-102]
    consumer/read-committed.classic.batch-by-batch: [CONS-103]
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CONCUR-001, CONCUR-002, CONCUR-003, CONCUR-004, CONS-001, CONS-002, CONS-004, CONS-009, CONS-012, CONS-101, CONS-103, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, LIFE-103, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-011, PROD-103, PROTO-001, PROTO-002, WIRE-101, WIRE-102, WIRE-103, WIRE-105, WIRE-108]
