# Written by `npm run results`, from sealed evidence.

- digest: b1fd22beffe1c2b85f8fc8a8c193d6f3f91a345e8c460fb9f8661ccdd5a30aa1
  started: 2026-12-26T23:39:56.608Z
  kafka: 4.3.1
  passed: [policy/denied-topic-spares-others.all, transaction/empty.commit]
  failed: {}
  invalid: []
  unsupported: []
  exercised: [CAP-001, CLIENT-001, CLIENT-101, CLIENT-102, HARNESS-001, LIFE-001, LIFE-002, LIFE-004, LIFE-005, LIFE-006, LIFE-013, LIFE-014, POLICY-001, POLICY-002, POLICY-003, PROD-001, PROD-002, PROD-003, PROD-006, PROD-010, PROD-011, PROD-103, PROTO-001, PROTO-002, TXN-001, TXN-002, TXN-004, TXN-005]
