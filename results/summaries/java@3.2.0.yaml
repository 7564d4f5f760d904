# Written by `npm run results`, from sealed evidence.

- digest: c767b082ad1da5cff0bc0dcc0b02822dd97ed9f1e655951d7b7de8cad902d3df
  started: 2026-12-26T23:53:32.096Z
  kafka: 4.3.1
  passed: [transaction/failed-send.broker]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, HARNESS-001, LIFE-001, LIFE-005, LIFE-006, LIFE-013, LIFE-014, LIFE-101, PROD-004, PROD-007, PROD-008, PROD-009, PROD-103, PROTO-001, PROTO-002, TXN-001, TXN-002, TXN-004, TXN-005, TXN-006, TXN-101]
