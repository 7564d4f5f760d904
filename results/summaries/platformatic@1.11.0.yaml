# Written by `npm run results`, from sealed evidence.

- digest: 9d129a14752dd607ed1106e5396a985accaabf0dfcd6b3729041f9f69197496d
  started: 2026-12-26T06:36:58.544Z
  kafka: 4.3.1
  passed: []
  failed: {}
  invalid: []
  unsupported: [consumer/fetch-limits.classic.cut-batch]
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CONS-004, HARNESS-001, LIFE-001, LIFE-011, PROTO-001, PROTO-002]
- digest: ba9d6beb3d18dab3e1459d00555e528c7c2daf97aadb9f8e17c228d75a46aa8e
  started: 2026-12-26T23:31:31.956Z
  kafka: 4.3.1
  passed: []
  failed:
    consumer/fetch-limits.classic.cut-response: [CLIENT-001]
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CONS-004, HARNESS-001, LIFE-001, LIFE-011, PROTO-001, PROTO-002]
