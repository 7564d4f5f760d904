# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: An admin call about offsets whose first request goes wrong is made again or fails, and never gives a wrong result
edition: 2
variants:
  call:
    alter-offsets:
      aim: { api: OffsetCommit, fault: error, code: 14, forward: false }
      call: admin.alter_group_offsets
      args: { offsets: { topic: t, partition: 0, offset: 2 } }
    group-offsets:
      aim: { api: OffsetFetch, fault: error, code: 15 }
      call: admin.list_group_offsets
      args: { partitions: { topic: t, partition: 0 } }
    list-offsets:
      aim: { api: ListOffsets, fault: disconnect_before_request }
      call: admin.list_offsets
      args: { at: latest, partitions: { topic: t, partition: 0 } }
topics: { t: {} }
steps:
  - broker.write: { as: r, topic: t, count: 2 }
  - broker.commit: { offsets: { topic: t, partition: 0, offset: 1 } }
  - admin.open: { as: a }
  - adversary.arm: { as: f, $aim }
  - $call: { on: a, $args }
    expect: { may_fail_first: any }
  - adversary.release: { fault: f }
