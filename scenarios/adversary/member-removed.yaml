# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member that its coordinator has really forgotten joins again, goes on from its commit, and stays
edition: 2
variants:
  answer:
    classic: { options: {}, aim: { api: Heartbeat, code: 25 } }
    cooperative: { options: { cooperative: true }, aim: { api: Heartbeat, code: 25 } }
    kip848-unknown: { options: { protocol: kip848 }, aim: { api: ConsumerGroupHeartbeat, code: 25 } }
    kip848-fenced: { options: { protocol: kip848 }, aim: { api: ConsumerGroupHeartbeat, code: 110 } }
topics: { t: {} }
steps:
  - broker.write: { as: before, topic: t }
  - consumer.open: { as: c, topics: t, $options }
    expect: { may_report: any }
  - receive: { on: c, records: before, commit: true }
  - adversary.arm: { as: f, fault: error, $aim }
  - adversary.release: { fault: f }
  - group.settle: { on: c }
  - broker.write: { as: after, topic: t }
  - receive: { on: c, records: after }
  - consumer.commit: { on: c, offsets: { topic: t, partition: 0, offset: 2 } }
    expect: { may_fail_first: any }
