# Written by `npm run results`, from sealed evidence.

- digest: f5d54e4e261acbec062a936ed855da472fad66328f318458236799391bdcfe56
  started: 2026-12-26T23:31:57.676Z
  kafka: 4.3.1
  passed: [consumer/fetch-limits.classic.cut-response]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CONS-001, CONS-002, CONS-004, CONS-009, CONS-012, CONS-101, HARNESS-001, LIFE-001, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, PROTO-001, PROTO-002]
