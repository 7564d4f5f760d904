# Written by `npm run results`, from sealed evidence.

- digest: 71036c70683e99f19a42c1d6f88ddffe3b2a75f4db1d808b07a100836cf65351
  started: 2026-12-26T09:56:51.731Z
  kafka: 4.3.1
  passed: [failover/group-coordinator.classic]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CONCUR-001, CONCUR-002, CONCUR-003, CONCUR-004, CONS-001, CONS-002, CONS-003, CONS-004, CONS-009, CONS-012, CONS-101, FAULT-001, FAULT-002, FAULT-003, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, PROD-001, PROD-002, PROD-003, PROD-005, PROD-006, PROD-011, PROD-103, PROTO-001, PROTO-002]
- digest: 852ad7472a0d042bbe1136236e55ded18be80abe1d8e0bed69417f54417916dd
  started: 2027-01-01T23:18:43.365Z
  kafka: 4.3.1
  passed: [consumer/codecs.classic.snappy, failover/group-coordinator-alone.classic, group/commit-out-of-range.classic.below]
  failed:
    producer/overlapping-sends.idempotent: [CLIENT-001, PROD-003]
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, CONCUR-001, CONCUR-002, CONCUR-003, CONCUR-004, CONS-001, CONS-002, CONS-003, CONS-004, CONS-009, CONS-012, CONS-101, FAULT-001, FAULT-002, FAULT-003, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, LIFE-103, PROD-001, PROD-002, PROD-003, PROD-005, PROD-006, PROD-011, PROD-103, PROTO-001, PROTO-002, WIRE-101, WIRE-102, WIRE-103, WIRE-105, WIRE-106, WIRE-108]
