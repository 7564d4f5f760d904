# Written by `npm run results`, from sealed evidence.

- digest: 0b1758be9921de6fa3b619ba64a11d80ce3813db4a2103f7240b70a87f067d9f
  started: 2026-12-26T09:53:59.402Z
  kafka: 4.3.1
  passed: [producer/topic-recreated.plain]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CONS-001, CONS-002, CONS-004, CONS-009, CONS-012, CONS-014, CONS-101, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, LIFE-101, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-011, PROTO-001, PROTO-002]
- digest: 4f0355357b6761296ee817e9189d9a75b2b2cf90c844d70d0e8daac6ba182e07
  started: 2026-12-26T23:55:03.437Z
  kafka: 4.3.1
  passed: [lifecycle/consumer-calls-after-close.resume, producer/many-topics-recreated]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CONS-001, CONS-002, CONS-004, CONS-009, CONS-012, CONS-014, CONS-101, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, LIFE-101, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-011, PROTO-001, PROTO-002]
