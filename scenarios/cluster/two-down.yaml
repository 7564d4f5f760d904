# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A producer and a member go on with the one broker of three that is left
edition: 2
proves: FAULT-003
topics: { t: { placement: [1, 2, 3] } }
steps:
  - consumer.open: { as: c, topics: t }
    expect: { may_report: any }
  - producer.open: { as: p, idempotent: true }
  - producer.send: { on: p, as: before, topic: t }
  - receive: { on: c, records: before, commit: true }
  - broker.stop: { as: first, role: leader, topic: t }
  - producer.send: { on: p, as: one-down, topic: t, within: 60s }
    expect: { may_fail_first: any, if_promised: { producer.retries_by_itself: {} } }
  - broker.stop: { as: second, role: leader, topic: t }
  - producer.send: { on: p, as: two-down, topic: t, within: 60s }
    expect: { may_fail_first: any, if_promised: { producer.retries_by_itself: {} } }
  - receive: { on: c, records: [one-down, two-down], within: 60s }
  - consumer.commit: { on: c, offsets: { topic: t, partition: 0, offset: 1 } }
    expect: { may_fail_first: any }
  - broker.start: { fault: second }
  - broker.start: { fault: first }
