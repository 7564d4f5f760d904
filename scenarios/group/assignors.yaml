# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: Each assignor is the one that the member joins with, and shares the partitions out evenly as members come and go
edition: 2
variants:
  assignor:
    range: { options: { assignor: range } }
    roundrobin: { options: { assignor: roundrobin } }
    sticky: { options: { assignor: sticky } }
    cooperative: { options: { cooperative: true } }
proves: [CONS-110, WIRE-101]
topics: { t: { partitions: 4 }, u: { partitions: 1 }, v: { partitions: 1 } }
steps:
  - consumer.open: { as: a, topics: [t, u, v], $options }
  - consumer.open: { as: b, topics: [t, u, v], $options }
  - consumer.open: { as: c, topics: [t, u, v], $options }
  - group.settle: { on: [a, b, c] }
  - close: { on: a }
  - group.settle: { on: [b, c] }
  - broker.write: { as: r, records: [{ topic: t, partition: 3 }, { topic: u }, { topic: v }] }
  - receive: { on: [b, c], records: r }
