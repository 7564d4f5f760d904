# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A consumer reads from the follower in its rack, and goes back to the leader when that follower is killed
edition: 2
proves: WIRE-109
topics: { t: { placement: [1, 2] } }
steps:
  - broker.write: { as: before, topic: t, count: 3 }
  - consumer.open: { as: c, topics: t, rack: rack-2 }
    expect: { may_report: any }
  - receive: { on: c, records: before }
  - broker.write: { as: followed, topic: t }
  - receive: { on: c, records: followed, commit: true }
  - broker.stop: { as: outage, node: 2, how: kill }
  - broker.write: { as: during, topic: t, count: 3 }
  - receive: { on: c, records: during, within: 60s }
  - broker.start: { fault: outage }
