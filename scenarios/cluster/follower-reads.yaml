# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A consumer reads from the follower in its rack, beside a partition that it reads from the leader
edition: 2
proves: WIRE-109
topics: { t: { placement: [1, 2] }, u: { placement: [2, 3] } }
steps:
  - broker.write: { as: before, topic: t, count: 3 }
  - consumer.open: { as: c, topics: [t, u], rack: rack-2 }
  - receive: { on: c, records: before }
  - broker.write: { as: followed, topic: t }
  - broker.write: { as: led, topic: u }
  - receive: { on: c, records: [followed, led], commit: true }
