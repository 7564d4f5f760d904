# Written by `npm run results`, from sealed evidence.

- digest: 3a4e0bbc1633f0f6c17f22aa104f63e079ec3fa3c1652abf55076a40956c9c47
  started: 2026-12-26T09:41:52.206Z
  kafka: 4.3.1
  passed: []
  failed:
    failover/group-coordinator.classic: [CONS-001]
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CONS-001, CONS-002, CONS-003, CONS-004, CONS-009, CONS-012, CONS-101, FAULT-001, FAULT-002, HARNESS-001, LIFE-001, LIFE-011, PROTO-001, PROTO-002]
- digest: 476a734e66fed28f874b89958dfc406a05b708976da7d251f72acae658e51111
  started: 2026-12-26T23:32:42.107Z
  kafka: 4.3.1
  passed: []
  failed:
    consumer/codecs.classic.snappy: [CLIENT-001]
    failover/group-coordinator-alone.classic: [CLIENT-102, FAULT-003]
    group/commit-out-of-range.classic.below: [CLIENT-001]
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CONS-001, CONS-002, CONS-003, CONS-004, CONS-009, CONS-012, CONS-101, FAULT-001, FAULT-002, FAULT-003, HARNESS-001, LIFE-001, LIFE-011, PROTO-001, PROTO-002]
