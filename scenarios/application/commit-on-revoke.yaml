# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member that commits as its partitions are revoked hands them over with nothing delivered twice
edition: 2
variants:
  kind:
    classic: { options: {} }
    cooperative: { options: { cooperative: true } }
    kip848: { options: { protocol: kip848 } }
proves: CONS-108
topics: { t: { partitions: 2 } }
steps:
  - broker.write: { as: first, topic: t, partition: [0, 1], count: 4 }
  - consumer.open: { as: a, topics: t, commit_on_revoke: true, $options }
  - receive: { on: a, records: first }
  - consumer.open: { as: b, topics: t, $options }
  - group.settle: { on: [a, b] }
  - broker.write: { as: second, topic: t, partition: [0, 1], count: 2 }
  - receive: { on: [a, b], records: second }
