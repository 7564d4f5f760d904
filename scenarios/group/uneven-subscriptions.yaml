# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A group settles when pairs of its members subscribe to topics of very different sizes
edition: 2
variants:
  assignor:
    range: { options: { assignor: range } }
    roundrobin: { options: { assignor: roundrobin } }
    sticky: { options: { assignor: sticky } }
    cooperative: { options: { cooperative: true } }
    kip848: { options: { protocol: kip848 } }
topics: { x: { partitions: 2 }, y: { partitions: 2 }, wide: { partitions: 6 } }
steps:
  - consumer.open: { as: a, topics: x, $options }
  - consumer.open: { as: b, topics: x, $options }
  - consumer.open: { as: c, topics: y, $options }
  - consumer.open: { as: d, topics: y, $options }
  - consumer.open: { as: e, topics: wide, $options }
  - consumer.open: { as: f, topics: wide, $options }
  - group.settle: { on: [a, b, c, d, e, f] }
  - broker.write: { as: r, records: [{ topic: x }, { topic: y }, { topic: wide }] }
  - receive: { on: [a, b, c, d, e, f], records: r }
