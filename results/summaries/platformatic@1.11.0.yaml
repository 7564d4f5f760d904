# Written by `npm run results`, from sealed evidence.

- digest: 9d129a14752dd607ed1106e5396a985accaabf0dfcd6b3729041f9f69197496d
  started: 2026-12-26T06:36:58.544Z
  kafka: 4.3.1
  passed: []
  failed: {}
  invalid: []
  unsupported: [consumer/fetch-limits.classic.cut-batch]
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CONS-004, HARNESS-001, LIFE-001, LIFE-011, PROTO-001, PROTO-002]
- digest: dbd6f5aa376aa8e9e3512a0bed6198050fc8fc8d9a460dd6621b1091ae757fd2
  started: 2027-01-01T23:16:35.732Z
  kafka: 4.3.1
  passed: []
  failed:
    consumer/fetch-limits.classic.cut-response: [CLIENT-001]
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CONS-004, HARNESS-001, LIFE-001, LIFE-011, PROTO-001, PROTO-002, WIRE-101, WIRE-102, WIRE-103, WIRE-105]
