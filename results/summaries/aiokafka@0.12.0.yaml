# Written by `npm run results`, from sealed evidence.

- digest: 46fa491a2cac311fa03bf122f2d0d243477574b03430f05717dd5c2473e7b646
  started: 2027-01-01T06:30:04.549Z
  kafka: 4.3.1
  passed: [adversary/fetch-refused.unknown-topic, adversary/produce-error-after-append.not-leader, adversary/produce-error-after-append.timed-out, adversary/produce-error-after-append.too-few-replicas, adversary/produce-refused.not-leader, adversary/produce-refused.out-of-sequence, adversary/produce-refused.too-few-replicas, adversary/produce-refused.unknown-producer, adversary/produce-refused.unknown-topic]
  failed: {}
  invalid: []
  unsupported: [adversary/fetch-refused.fenced-epoch, adversary/fetch-refused.session-epoch, adversary/fetch-refused.session-gone]
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, CONS-001, CONS-002, CONS-003, CONS-004, CONS-009, CONS-012, CONS-101, CONS-102, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-011, LIFE-012, LIFE-015, LIFE-101, LIFE-103, PROD-001, PROD-002, PROD-003, PROD-005, PROD-006, PROD-010, PROD-011, PROD-103, PROTO-001, PROTO-002, WIRE-101, WIRE-102, WIRE-103, WIRE-104, WIRE-105, WIRE-106]
- digest: 247575b29ebdced59c523a847c0c67392b1d201ac97297ef735fb39cd9f64905
  started: 2027-01-01T23:40:14.055Z
  kafka: 4.3.1
  passed: []
  failed:
    adversary/produce-refused.disk-failed: [CLIENT-001]
  invalid: []
  unsupported: []
  exercised: [ADV-001, ADV-002, ADV-003, CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, CLIENT-103, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-101, LIFE-103, PROD-001, PROD-002, PROD-003, PROD-005, PROD-006, PROD-010, PROD-103, PROTO-001, PROTO-002, WIRE-101, WIRE-105]
