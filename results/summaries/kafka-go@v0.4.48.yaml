# Written by `npm run results`, from sealed evidence.

- digest: 12228ac5ddb709dcce252057ec0c58528c88cfdad76b660886667a4f2138d6d4
  started: 2027-01-01T06:32:03.361Z
  kafka: 4.3.1
  passed: [admin/alter-offset.forward, admin/alter-offset.zero]
  failed: {}
  invalid: []
  unsupported: [adversary/old-versions.kafka-2-1, adversary/old-versions.kafka-2-4]
  exercised: [ADMIN-011, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CONS-001, CONS-002, CONS-004, CONS-009, CONS-012, CONS-101, HARNESS-001, LIFE-001, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, LIFE-103, PROTO-001, PROTO-002, WIRE-101, WIRE-102, WIRE-103, WIRE-105, WIRE-108]
- digest: 26ee1186207a9c43d729843b6e8d49dea3c599530b500e33ecddc7bb5c4bcf7d
  started: 2027-01-01T23:44:00.021Z
  kafka: 4.3.1
  passed: [admin/alter-offset.back]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [ADMIN-011, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CONS-001, CONS-002, CONS-004, CONS-009, CONS-012, CONS-101, HARNESS-001, LIFE-001, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, LIFE-103, PROTO-001, PROTO-002, WIRE-101, WIRE-102, WIRE-103, WIRE-105, WIRE-108]
