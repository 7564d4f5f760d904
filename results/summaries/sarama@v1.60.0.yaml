# Written by `npm run results`, from sealed evidence.

- digest: b4ea8a6d4a60b65b7d0a172b3fba2f029663099fcc7fd3a71b2643545aeda663
  started: 2027-01-01T06:33:17.785Z
  kafka: 4.3.1
  passed: []
  failed:
    adversary/produce-pipelined.disconnect_after_request: [CLIENT-101]
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-101, LIFE-103, NET-001, NET-002, NET-004, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-011, PROD-103, PROTO-001, PROTO-002, WIRE-101, WIRE-105]
- digest: b0b661552efa25487bc3e6c9ff5c0a0d13c1e9fd0fa5cd70b1a3f8ac27c8a979
  started: 2027-01-01T06:48:13.146Z
  kafka: 4.3.1
  passed: [producer/round-trip]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-101, LIFE-103, PROD-001, PROD-002, PROD-003, PROD-006, PROD-007, PROD-008, PROD-010, PROD-104, PROTO-001, PROTO-002, WIRE-101, WIRE-105, WIRE-108]
- digest: 57e11700c385f52af73f3b4f76a15bcb4e30ee4120a9bda90b49b0485da7c215
  started: 2027-01-01T23:41:21.996Z
  kafka: 4.3.1
  passed: [adversary/produce-pipelined.disconnect_before_request]
  failed: {}
  invalid: []
  unsupported: [consumer/pause-and-resume.classic]
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-101, LIFE-103, NET-001, NET-002, NET-004, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-011, PROD-103, PROTO-001, PROTO-002, WIRE-101, WIRE-105]
