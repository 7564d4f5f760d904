# Written by `npm run results`, from sealed evidence.

- digest: e7629803386e9c21b3ae659b37572f7b3b0f267066399b2b74e3f7ee230a3344
  started: 2026-12-31T07:56:58.410Z
  kafka: 4.3.1
  passed: [consumer/topic-recreated.classic]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, CLIENT-105, CONS-001, CONS-002, CONS-004, CONS-005, CONS-006, CONS-007, CONS-008, CONS-009, CONS-010, CONS-012, CONS-101, CONS-110, HARNESS-001, LIFE-001, LIFE-005, LIFE-006, LIFE-008, LIFE-009, LIFE-011, LIFE-012, LIFE-015, LIFE-103, PROTO-001, PROTO-002, WIRE-101, WIRE-102, WIRE-103, WIRE-105, WIRE-108]
- digest: 52232056b3ff8539c5ca3e614a3f99ee5733aff66a0ef505b77b5d3c0c5f6915
  started: 2027-01-01T23:35:48.330Z
  kafka: 4.3.1
  passed: []
  failed:
    adversary/commit-in-rebalance.cooperative: [WIRE-103]
    consumer/topic-recreated.direct: [CONS-001]
    group/uneven-subscriptions.cooperative: [CONS-005]
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, CLIENT-105, CONS-001, CONS-002, CONS-004, CONS-005, CONS-006, CONS-007, CONS-008, CONS-009, CONS-010, CONS-012, CONS-101, CONS-110, HARNESS-001, LIFE-001, LIFE-005, LIFE-006, LIFE-008, LIFE-009, LIFE-011, LIFE-012, LIFE-015, LIFE-103, PROTO-001, PROTO-002, WIRE-101, WIRE-102, WIRE-103, WIRE-105]
