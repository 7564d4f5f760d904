# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A consumer that fetches a corrupt batch fetches it again or reports an error, and neither delivers it nor crashes
edition: 2
variants:
  fault: [bad_checksum, bad_batch_length, bad_record_count, bad_record_length]
topics: { t: {} }
steps:
  - broker.write: { as: r, topic: t, count: 2, repeat: 2 }
  - adversary.arm: { as: f, api: Fetch, fault: $fault }
  - consumer.open: { as: c, topics: t }
    expect: { may_fail_first: any, may_report: any }
  - receive: { on: c, records: r, or_error: true }
  - adversary.release: { fault: f }
  - close: { on: c }
    expect: { may_fail: any }
  - consumer.open: { as: fresh, group: other, topics: t }
  - receive: { on: fresh, records: r }
