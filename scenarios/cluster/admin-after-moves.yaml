# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: An admin handle that has used a leader and a coordinator finds the new ones after they have moved
edition: 2
topics: { t: {} }
steps:
  - broker.write: { as: r, topic: t, count: 2 }
  - broker.commit: { offsets: { topic: t, partition: 0, offset: 1 } }
  - admin.open: { as: a }
  - admin.list_offsets: &ends { on: a, partitions: { topic: t, partition: 0 } }
  - admin.list_group_offsets: &commits { on: a, groups: group, partitions: { topic: t, partition: 0 } }
  - broker.move: { role: leader, topic: t }
  - broker.move: { role: group_coordinator }
  - admin.list_offsets: *ends
    expect: { may_fail_first: any }
  - admin.list_group_offsets: *commits
    expect: { may_fail_first: any }
