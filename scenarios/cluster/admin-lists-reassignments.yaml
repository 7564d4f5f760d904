# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
edition: 2
title: A move to a broker that is down is listed with its old and its new replicas, and a partition at rest is not
topics: { t: { partitions: 2, placement: [1, 2] }, elsewhere: { placement: [3, 1] } }
steps:
  - broker.stop: { as: outage, role: leader, topic: elsewhere }
  - admin.open: { as: a }
  - admin.reassign_partitions: { on: a, partitions: { topic: t, partition: 1, replicas: [1, 3] } }
    expect: { may_fail_first: any }
  - admin.list_reassignments: { on: a, partitions: [{ topic: t, partition: 0 }, { topic: t, partition: 1 }] }
    expect: { may_fail_first: any }
  - broker.start: { fault: outage }
