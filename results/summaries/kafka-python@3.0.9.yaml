# Written by `npm run results`, from sealed evidence.

- digest: 52aa426fcb2a7efe9716ba525bed801dc8fd14654979ed1c8acf9faa4c90b358
  started: 2027-01-01T06:28:25.739Z
  kafka: 4.3.1
  passed: []
  failed:
    admin/add-partitions: [CLIENT-001]
  invalid: []
  unsupported: []
  exercised: [ADMIN-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, HARNESS-001, LIFE-001, PROTO-001, WIRE-105]
- digest: a15ff3de40a37944e0a99045025387aed50cfb8586afc047b318288bb91286b9
  started: 2027-01-01T06:32:30.133Z
  kafka: 4.3.1
  passed: [group/join-and-leave.classic, group/partition-returns.classic]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CONS-001, CONS-002, CONS-003, CONS-004, CONS-005, CONS-006, CONS-007, CONS-008, CONS-009, CONS-010, CONS-012, CONS-101, CONS-102, HARNESS-001, LIFE-001, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, LIFE-103, PROTO-001, PROTO-002, WIRE-101, WIRE-102, WIRE-103, WIRE-105, WIRE-108]
