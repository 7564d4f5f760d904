# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
edition: 2
title: An election gives the partitions that it names their preferred leader back, and no others
topics: { t: { partitions: 3, placement: [1, 2] } }
steps:
  - broker.restart: { role: leader, topic: t }
  - admin.open: { as: a }
  - admin.elect_leaders: { on: a, partitions: [{ topic: t, partition: 2 }, { topic: t, partition: 0 }] }
