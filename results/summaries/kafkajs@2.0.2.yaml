# Written by `npm run results`, from sealed evidence.

- digest: d052c301aba58230f6f7889175d783c522e2ea20eaed55e3f8b6b8fb9b0b809d
  started: 2026-12-31T07:58:40.373Z
  kafka: 4.3.1
  passed: []
  failed:
    application/handler-throws.first-style.at-once: [CONS-002, CONS-101]
    application/handler-throws.first-style.paused: [CONS-001, CONS-002, CONS-101]
    application/handler-throws.second-style.at-once: [CONS-002, CONS-101]
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, CONS-001, CONS-002, CONS-003, CONS-004, CONS-005, CONS-006, CONS-007, CONS-009, CONS-010, CONS-012, CONS-014, CONS-101, CONS-102, CONS-104, CONS-106, HARNESS-001, LIFE-001, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, LIFE-103, PROTO-001, PROTO-002, WIRE-101, WIRE-102, WIRE-103, WIRE-105, WIRE-108]
- digest: 08eaa6ac07df7ab742af1dadd10b9d66750903810b8c63d6954bd53fcac604af
  started: 2027-01-01T23:03:55.930Z
  kafka: 4.3.1
  passed: [consumer/seek-several.classic, group/more-members-than-partitions.classic]
  failed:
    application/handler-throws.second-style.paused: [CONS-001, CONS-002, CONS-101]
    cluster/all-down.rare-heartbeats: [CLIENT-101, CLIENT-103, WIRE-102]
    policy/denied-topic-spares-others.all: [CLIENT-001]
    transaction/empty.commit: [CLIENT-001, TXN-001]
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, CONS-001, CONS-002, CONS-003, CONS-004, CONS-005, CONS-006, CONS-007, CONS-009, CONS-010, CONS-012, CONS-014, CONS-101, CONS-102, CONS-104, CONS-106, FAULT-002, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-013, LIFE-015, LIFE-103, POLICY-001, POLICY-002, POLICY-003, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-103, PROTO-001, PROTO-002, TXN-001, TXN-102, WIRE-101, WIRE-102, WIRE-103, WIRE-105, WIRE-108]
