# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: An admin call that the broker denies fails and changes nothing, and works once it is allowed
edition: 2
variants:
  call:
    create-topics: { call: admin.create_topics, api: CreateTopics, code: 29, args: { topics: { topic: new } } }
    delete-topics: { call: admin.delete_topics, api: DeleteTopics, code: 29, args: { topics: t } }
    add-partitions:
      { call: admin.add_partitions, api: CreatePartitions, code: 29, args: { topics: { topic: t, partitions: 2 } } }
    delete-records:
      call: admin.delete_records
      api: DeleteRecords
      code: 29
      args: { offsets: { topic: t, partition: 0, offset: 1 } }
    list-offsets:
      { call: admin.list_offsets, api: ListOffsets, code: 29, args: { partitions: { topic: t, partition: 0 } } }
    describe-settings:
      { call: admin.describe_settings, api: DescribeConfigs, code: 29, args: { topics: t, names: segment.ms } }
    alter-settings:
      call: admin.alter_settings
      api: [AlterConfigs, IncrementalAlterConfigs]
      code: 29
      args: { topics: { topic: t, settings: { segment.ms: 3600000 } } }
    describe-groups:
      { call: admin.describe_groups, api: [DescribeGroups, ConsumerGroupDescribe], code: 30, args: { groups: group } }
    delete-groups: { call: admin.delete_groups, api: DeleteGroups, code: 30, args: { groups: group } }
    group-offsets:
      call: admin.list_group_offsets
      api: OffsetFetch
      code: 30
      args: { groups: group, partitions: { topic: t, partition: 0 } }
    alter-offsets:
      call: admin.alter_group_offsets
      api: OffsetCommit
      code: 30
      args: { group: group, offsets: { topic: t, partition: 0, offset: 2 } }
    delete-offsets:
      call: admin.delete_group_offsets
      api: OffsetDelete
      code: 30
      args: { group: group, partitions: { topic: t, partition: 0 } }
topics: { t: {}, new: { absent: true } }
steps:
  - broker.write: { as: r, topic: t, count: 2 }
  - broker.commit: { offsets: { topic: t, partition: 0, offset: 1 } }
  - admin.open: { as: a }
  - admin.describe_topics: { on: a, topics: t }
  - adversary.arm: { as: f, api: $api, fault: error, code: $code, times: all }
  - $call: { on: a, timeout: 3s, $args }
    expect: { fails: any }
  - adversary.release: { fault: f }
  - $call: { on: a, $args }
