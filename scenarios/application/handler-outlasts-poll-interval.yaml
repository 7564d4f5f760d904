# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member whose handler takes longer than its poll interval gives way to another, cannot commit, and comes back
edition: 2
variants:
  protocol: [classic, kip848]
proves: CONS-107
topics: { t: { partitions: 2 } }
steps:
  - consumer.open: { as: slow, protocol: $protocol, topics: t, session_timeout: 4s, max_poll_interval: 4s }
    # librdkafka reports the missed interval as an error of its own, which has no code of Kafka's.
    expect: { may_report: [other, rebalance, timeout] }
  - group.settle: { on: slow }
  - consumer.hold: { on: slow, topic: t, partition: 0, offset: 0 }
  - broker.write: { as: first, topic: t }
  - receive: { on: slow, records: first }
  - consumer.open: { as: other, protocol: $protocol, topics: t }
  - group.settle: { on: other }
  - receive: { on: other, records: first, commit: true }
  - consumer.commit: { on: slow }
    expect: { may_fail: [other, rebalance, fenced, invalid_state] }
  - consumer.release: { on: slow }
  - group.settle: { on: [slow, other] }
  - broker.write: { as: later, topic: t, partition: [0, 1], count: 2 }
  - receive: { on: [slow, other], records: later }
