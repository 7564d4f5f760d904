# Written by `npm run results`, from sealed evidence.

- digest: be181d069ec3a8f29cef35f1b04be72034b51431e874443609e8426769ed567d
  started: 2026-12-31T07:56:00.386Z
  kafka: 4.3.1
  passed: [network/commit-given-up.commit-again]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, HARNESS-001, LIFE-001, LIFE-005, LIFE-006, LIFE-013, LIFE-014, LIFE-101, LIFE-103, NET-001, NET-002, NET-003, NET-004, PROD-103, PROTO-001, PROTO-002, TXN-001, TXN-002, TXN-004, TXN-005, TXN-101, TXN-102, WIRE-101, WIRE-105]
- digest: 3335fac5b13885136133c829c459e8b77fed5dcf8223f0a369c7000209149502
  started: 2027-01-01T23:34:31.014Z
  kafka: 4.3.1
  passed: []
  failed:
    network/commit-given-up.close: [CLIENT-101]
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, HARNESS-001, LIFE-001, LIFE-013, NET-001, NET-002, NET-003, PROD-103, PROTO-001, PROTO-002, TXN-001, TXN-004, TXN-005, TXN-101, TXN-102, WIRE-101, WIRE-105]
