# Written by `npm run results`, from sealed evidence.

- digest: 92ff164cdc2fa1da5154ac5eb2ba347d9842d793bf786bea7ddd5a2260336c25
  started: 2026-12-26T23:39:35.211Z
  kafka: 4.3.1
  passed: [consumer/seek-several.classic, group/more-members-than-partitions.classic]
  failed:
    policy/denied-topic-spares-others.all: [CLIENT-001]
    transaction/empty.commit: [CLIENT-001, TXN-001]
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CONS-001, CONS-002, CONS-003, CONS-004, CONS-005, CONS-006, CONS-007, CONS-009, CONS-010, CONS-012, CONS-014, CONS-101, CONS-102, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-013, LIFE-015, POLICY-001, POLICY-002, POLICY-003, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROTO-001, PROTO-002, TXN-001, TXN-102]
- digest: 3fe49e4b648b36dd8d9b50bf34ee82c2fab273ca61d851fdfb9032ff17598014
  started: 2026-12-31T06:47:16.206Z
  kafka: 4.3.1
  passed: []
  failed:
    cluster/all-down.rare-heartbeats: [CLIENT-101, CLIENT-103, WIRE-102]
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CONS-001, CONS-002, CONS-003, CONS-004, CONS-009, CONS-012, CONS-101, CONS-102, FAULT-002, HARNESS-001, LIFE-001, LIFE-002, LIFE-011, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-103, PROTO-001, PROTO-002, WIRE-101, WIRE-102, WIRE-103, WIRE-105]
- digest: d052c301aba58230f6f7889175d783c522e2ea20eaed55e3f8b6b8fb9b0b809d
  started: 2026-12-31T07:58:40.373Z
  kafka: 4.3.1
  passed: []
  failed:
    application/handler-throws.first-style.at-once: [CONS-002, CONS-101]
    application/handler-throws.first-style.paused: [CONS-001, CONS-002, CONS-101]
    application/handler-throws.second-style.at-once: [CONS-002, CONS-101]
    application/handler-throws.second-style.paused: [CONS-001, CONS-002, CONS-101]
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, CONS-001, CONS-002, CONS-003, CONS-004, CONS-005, CONS-006, CONS-007, CONS-009, CONS-010, CONS-012, CONS-014, CONS-101, CONS-102, CONS-104, CONS-106, HARNESS-001, LIFE-001, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, LIFE-103, PROTO-001, PROTO-002, WIRE-101, WIRE-102, WIRE-103, WIRE-105, WIRE-108]
