# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A producer adds offsets to a transaction through their group's new coordinator, while the old one stays down
edition: 2
topics: { t: {} }
steps:
  - broker.write: { as: r, topic: t, count: 2 }
  - consumer.open: { as: c, topics: t }
    expect: { may_report: any }
  - producer.open: { as: p, transactional_id: tx }
  - receive: { on: c, records: r }
  - transaction.begin: { on: p }
  - transaction.offsets: { on: p, consumer: c, offsets: { topic: t, partition: 0, offset: 1 } }
  - transaction.commit: { on: p }
  - broker.stop: { as: outage, role: group_coordinator, how: kill }
  # The member must still be in its group, or the broker would rightly refuse its offsets.
  - group.settle: { on: c, within: 60s }
  - transaction.begin: { on: p }
  - transaction.offsets: { on: p, consumer: c, offsets: { topic: t, partition: 0, offset: 2 }, within: 60s }
  - transaction.commit: { on: p, within: 60s }
  - broker.start: { fault: outage }
