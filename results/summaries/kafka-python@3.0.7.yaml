# Written by `npm run results`, from sealed evidence.

- digest: 0d021afe652e8d09809bfa39d7466e2993a4108f715bec423a4559c001e4790a
  started: 2027-01-01T06:29:19.585Z
  kafka: 4.3.1
  passed: [security/gateway.any-handshake, security/gateway.routed-by-name, security/round-trip.tls]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CONS-001, CONS-002, CONS-004, CONS-009, CONS-012, CONS-101, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, LIFE-101, LIFE-103, NET-101, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-011, PROTO-001, PROTO-002, WIRE-101, WIRE-102, WIRE-103, WIRE-105, WIRE-108]
