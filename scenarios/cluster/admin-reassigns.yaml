# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
edition: 2
title: Each partition is moved to its own replicas, in their order, and a move to no broker is refused
topics: { t: { partitions: 3, placement: [1, 2] }, u: { placement: [1] } }
steps:
  - broker.write: { as: r, topic: t, partition: [0, 1, 2], count: 3 }
  - admin.open: { as: a }
  - admin.reassign_partitions: { on: a, partitions: { topic: t, partition: 1, replicas: [1, 9] } }
    expect: { fails: invalid_argument }
  - admin.reassign_partitions:
      on: a
      partitions:
        - { topic: t, partition: 2, replicas: [3, 1] }
        - { topic: u, partition: 0, replicas: [2] }
        - { topic: t, partition: 0, replicas: [2, 1] }
