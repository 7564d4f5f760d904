# Written by `npm run results`, from sealed evidence.

- digest: dbedc4b5761fa8396e11777aeee6837f40a384c9e557e699b4ff741827246eb9
  started: 2027-01-01T06:33:11.418Z
  kafka: 4.3.1
  passed: [adversary/produce-pipelined.disconnect_after_request]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-101, LIFE-103, NET-001, NET-002, NET-004, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-011, PROD-103, PROTO-001, PROTO-002, WIRE-101, WIRE-105]
- digest: 18e127231322b4f5c53df5660e5c53d928bd916777a4e8e5794a5502b5471a2c
  started: 2027-01-01T06:48:06.653Z
  kafka: 4.3.1
  passed: []
  failed:
    adversary/plain-retry-in-order.lost: [WIRE-101]
    adversary/plain-retry-in-order.not-leader: [WIRE-101]
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-101, LIFE-103, NET-001, NET-002, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-011, PROTO-001, PROTO-002, WIRE-101, WIRE-104, WIRE-105, WIRE-106]
- digest: 90a60003e089081a5d35e907630c60b5b66eed654f12323ac5101efd25ed55f3
  started: 2027-01-01T23:42:24.708Z
  kafka: 4.3.1
  passed: [adversary/produce-pipelined.disconnect_before_request]
  failed: {}
  invalid: []
  unsupported: [consumer/pause-and-resume.classic]
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-101, LIFE-103, NET-001, NET-002, NET-004, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-011, PROD-103, PROTO-001, PROTO-002, WIRE-101, WIRE-105]
