# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: An admin that asks for a group's offset in a topic that is denied to it fails, and is answered once it is allowed
edition: 2
requires: admin.list_group_offsets.by_partition
topics: { t: {} }
steps:
  - broker.write: { as: r, topic: t, count: 2 }
  - broker.commit: { offsets: { topic: t, partition: 0, offset: 1 } }
  - admin.open: { as: a }
  - adversary.arm: { as: f, api: OffsetFetch, fault: error, code: 29, times: all }
  - admin.list_group_offsets: &ask { on: a, groups: group, partitions: { topic: t, partition: 0 } }
    expect: { fails: any }
  - adversary.release: { fault: f }
  - admin.list_group_offsets: *ask
