# Written by `npm run results`, from sealed evidence.

- digest: 4b360d270e861b1c8fd8d5be97962f4b47a4ce156808a912aeba9747cb1d181e
  started: 2027-01-01T23:25:32.126Z
  kafka: 4.3.1
  passed: [policy/consumer-quota.classic, security/round-trip.sasl-plain]
  failed:
    adversary/told-to-rejoin.old-generation: [CONS-005]
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, CLIENT-105, CONS-001, CONS-002, CONS-003, CONS-004, CONS-005, CONS-009, CONS-012, CONS-101, CONS-102, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, LIFE-103, POLICY-001, POLICY-004, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-011, PROTO-001, PROTO-002, WIRE-101, WIRE-102, WIRE-103, WIRE-105, WIRE-108]
