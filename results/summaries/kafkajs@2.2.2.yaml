# Written by `npm run results`, from sealed evidence.

- digest: e4faef913679fec93d4f8365fb6b4f06ffe6592974ef666be276414bbe4dcd0f
  started: 2026-12-26T23:54:03.243Z
  kafka: 4.3.1
  passed: [policy/consumer-quota.classic, security/round-trip.sasl-plain]
  failed:
    adversary/told-to-rejoin.old-generation: [CONS-005]
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CONS-001, CONS-002, CONS-003, CONS-004, CONS-005, CONS-009, CONS-012, CONS-101, CONS-102, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, POLICY-001, POLICY-004, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-011, PROTO-001, PROTO-002]
