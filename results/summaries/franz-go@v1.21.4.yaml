# Written by `npm run results`, from sealed evidence.

- digest: 9f4cd22c83d532dd80d42ea70a01390d5518b663518ac0e507a0bc6e5a7ac95f
  started: 2026-12-26T09:50:12.292Z
  kafka: 4.3.1
  passed: [adversary/producer-start.producer-id-loading]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CONS-001, CONS-002, CONS-004, CONS-009, CONS-012, CONS-014, CONS-101, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-013, LIFE-014, LIFE-102, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-103, PROTO-001, PROTO-002, TXN-001, TXN-002, TXN-003, TXN-004, TXN-005]
- digest: ad434a6e2b9155f887ec8de292c73909124a08df465ebed60fa8fed75853fed4
  started: 2027-01-01T23:23:29.869Z
  kafka: 4.3.1
  passed: [adversary/transaction-start.loading, lifecycle/send-after-close, transaction/left-open]
  failed:
    consumer/overtaken-by-deletion.classic: [CONS-001, CONS-101]
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, CONS-001, CONS-002, CONS-004, CONS-009, CONS-012, CONS-014, CONS-101, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-013, LIFE-014, LIFE-102, LIFE-103, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-103, PROTO-001, PROTO-002, TXN-001, TXN-002, TXN-003, TXN-004, TXN-005, WIRE-101, WIRE-102, WIRE-103, WIRE-105, WIRE-108]
