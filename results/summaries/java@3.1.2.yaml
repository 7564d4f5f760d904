# Written by `npm run results`, from sealed evidence.

- digest: 97b165a8a898c47d7c4612cf9787c278fcf11d18cc915235eb5f193a2f2eb491
  started: 2026-12-26T23:52:25.619Z
  kafka: 4.3.1
  passed: []
  failed:
    transaction/failed-send.broker: [TXN-101]
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, HARNESS-001, LIFE-001, LIFE-005, LIFE-006, LIFE-013, LIFE-014, LIFE-101, PROD-004, PROD-007, PROD-008, PROD-009, PROD-103, PROTO-001, PROTO-002, TXN-001, TXN-002, TXN-004, TXN-005, TXN-006, TXN-101]
