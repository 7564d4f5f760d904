# Written by `npm run results`, from sealed evidence.

- digest: 05a471f389f4243e3181de1ac736438774d1e7ed54aeb63453884c5360b6cad3
  started: 2027-01-01T23:24:37.035Z
  kafka: 4.3.1
  passed: []
  failed:
    transaction/failed-send.broker: [TXN-101]
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, HARNESS-001, LIFE-001, LIFE-005, LIFE-006, LIFE-013, LIFE-014, LIFE-101, LIFE-103, PROD-004, PROD-007, PROD-008, PROD-009, PROD-103, PROTO-001, PROTO-002, TXN-001, TXN-002, TXN-004, TXN-005, TXN-006, TXN-101, WIRE-101, WIRE-105, WIRE-108]
