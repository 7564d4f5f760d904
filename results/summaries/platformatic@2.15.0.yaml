# Written by `npm run results`, from sealed evidence.

- digest: 80bd31246a5454cfd4d655642e17e85f7e6cb06951ee3411b246cf903d6dc814
  started: 2026-12-26T09:57:56.356Z
  kafka: 4.3.1
  passed: [group/start-inside-transaction.on-abort]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CONS-001, CONS-002, CONS-004, CONS-009, CONS-012, CONS-101, CONS-103, HARNESS-001, LIFE-001, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, PROTO-001, PROTO-002]
- digest: 5d3ade3b5d9a82cbf99b6a151685b227656706d550adffa0314e6bdba3086781
  started: 2027-01-01T23:26:52.308Z
  kafka: 4.3.1
  passed: [adversary/group-outage.heartbeat, adversary/rebalance-while-starting.committed-offset.classic, adversary/told-to-rejoin.old-generation, consumer/marker-without-records.classic.abort, consumer/read-committed.classic.batch-by-batch]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, CONS-001, CONS-002, CONS-003, CONS-004, CONS-005, CONS-006, CONS-007, CONS-009, CONS-010, CONS-012, CONS-101, CONS-102, CONS-103, HARNESS-001, LIFE-001, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, LIFE-103, PROTO-001, PROTO-002, WIRE-101, WIRE-102, WIRE-103, WIRE-105, WIRE-108]
