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
- digest: 6bcc791ef7e2ffc5e7eb85308a4aabaee71d561a1017ad8fa56f1872e27a7471
  started: 2026-12-31T07:57:58.610Z
  kafka: 4.3.1
  passed: [adversary/group-outage.heartbeat, adversary/rebalance-while-starting.committed-offset.classic, adversary/told-to-rejoin.old-generation]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, CONS-001, CONS-002, CONS-003, CONS-004, CONS-005, CONS-006, CONS-007, CONS-009, CONS-010, CONS-012, CONS-101, CONS-102, HARNESS-001, LIFE-001, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, LIFE-103, PROTO-001, PROTO-002, WIRE-101, WIRE-102, WIRE-103, WIRE-105]
