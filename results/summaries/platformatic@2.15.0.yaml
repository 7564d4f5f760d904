# Written by `npm run results`, from sealed evidence.

- digest: 80bd31246a5454cfd4d655642e17e85f7e6cb06951ee3411b246cf903d6dc814
  started: 2026-12-26T09:57:56.356Z
  kafka: 4.3.1
  passed: [group/start-inside-transaction.on-abort]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CONS-001, CONS-002, CONS-004, CONS-009, CONS-012, CONS-101, CONS-103, HARNESS-001, LIFE-001, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, PROTO-001, PROTO-002]
- digest: b9f480b2f06b64618e4f4b835036be6d3fd931259e5edfcbe74f66270b23a8b7
  started: 2026-12-26T23:36:47.327Z
  kafka: 4.3.1
  passed: [consumer/marker-without-records.classic.abort, consumer/read-committed.classic.batch-by-batch]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CONS-001, CONS-002, CONS-004, CONS-009, CONS-012, CONS-101, CONS-103, HARNESS-001, LIFE-001, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, PROTO-001, PROTO-002]
