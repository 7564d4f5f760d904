# Written by `npm run results`, from sealed evidence.

- digest: 5216d77fa2d54d2aea990fc45071d551faba7b82d65ba01d0b5987af1585571c
  started: 2027-01-01T06:28:33.429Z
  kafka: 4.3.1
  passed: [group/join-and-leave.cooperative, group/partition-returns.cooperative]
  failed:
    group/partition-returns.classic: [CONS-001]
    group/partitions-added.classic: [CLIENT-104, CONS-001]
  invalid: []
  unsupported: [group/join-and-leave.kip848, group/partition-returns.kip848, group/partitions-added.kip848]
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, CONS-001, CONS-002, CONS-003, CONS-004, CONS-005, CONS-006, CONS-007, CONS-008, CONS-009, CONS-010, CONS-012, CONS-101, CONS-102, CONS-110, HARNESS-001, LIFE-001, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, LIFE-103, PROTO-001, PROTO-002, WIRE-101, WIRE-102, WIRE-103, WIRE-105, WIRE-108]
- digest: 66d0d22ec10326f445a9f96ddad6cb27aab95714bc7f88fdfc54f2dd842768e4
  started: 2027-01-01T06:32:34.648Z
  kafka: 4.3.1
  passed: [security/gateway.any-handshake]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CONS-001, CONS-002, CONS-004, CONS-009, CONS-012, CONS-101, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, LIFE-101, LIFE-103, NET-101, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROTO-001, PROTO-002, WIRE-101, WIRE-102, WIRE-103, WIRE-105, WIRE-108]
- digest: 28441fc7b6131952f2df1936b5b1e4cc95cad756604d8ee065ecf6dd91de749b
  started: 2027-01-01T23:37:50.816Z
  kafka: 4.3.1
  passed: [security/gateway.routed-by-name]
  failed:
    group/join-and-leave.classic: [CONS-001]
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CLIENT-104, CONS-001, CONS-002, CONS-003, CONS-004, CONS-005, CONS-006, CONS-007, CONS-008, CONS-009, CONS-010, CONS-012, CONS-101, CONS-102, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, LIFE-101, LIFE-103, NET-101, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROTO-001, PROTO-002, WIRE-101, WIRE-102, WIRE-103, WIRE-105, WIRE-108]
