# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member commits to its group's new coordinator, while the old one stays up and says "not me"
edition: 2
variants:
  protocol: [classic, kip848]
topics: { t: {} }
steps:
  - broker.write: { as: before, topic: t }
  - consumer.open: { as: c, protocol: $protocol, topics: t }
    expect: { may_report: any }
  - receive: { on: c, records: before, commit: true }
  - broker.move: { role: group_coordinator }
  - broker.write: { as: during, topic: t }
  - receive: { on: c, records: during }
  - consumer.commit: { on: c, offsets: { topic: t, partition: 0, offset: 2 } }
    expect: { may_fail_first: any }
  - group.settle: { on: c }
  - close: { on: c }
  - broker.write: { as: after, topic: t }
  - consumer.open: { as: next, protocol: $protocol, topics: t }
  - receive: { on: next, records: after }
