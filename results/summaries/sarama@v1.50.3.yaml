# Written by `npm run results`, from sealed evidence.

- digest: e21ca4a19b953007d243fab7b3a1bdeb4c5292c4d802824ca71f25761690e1a3
  started: 2027-01-01T06:47:59.847Z
  kafka: 4.3.1
  passed: []
  failed:
    adversary/plain-retry-in-order.not-leader: [WIRE-101]
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-101, LIFE-103, NET-001, NET-002, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-011, PROTO-001, PROTO-002, WIRE-101, WIRE-104, WIRE-105, WIRE-106]
- digest: 40a23366e619f0fc6c98421eac45016eb4878afb7e59d3985219c7158f68acf3
  started: 2027-01-01T23:43:06.679Z
  kafka: 4.3.1
  passed: []
  failed:
    adversary/plain-retry-in-order.lost: [PROD-011, WIRE-101]
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-101, LIFE-103, NET-001, NET-002, NET-004, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-011, PROTO-001, PROTO-002, WIRE-101, WIRE-105]
