# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A call that a broker keeps refusing for not being the coordinator asks who is, and the next one works
edition: 2
variants:
  call:
    commit:
      api: OffsetCommit
      open:
        - consumer.open: { as: h, topics: t }
          expect: { may_report: any }
        - receive: { on: h, records: r }
      call: consumer.commit
      args: { offsets: { topic: t, partition: 0, offset: 1 } }
    describe-groups:
      api: [DescribeGroups, ConsumerGroupDescribe]
      open: [broker.commit: { offsets: { topic: t, partition: 0, offset: 1 } }, admin.open: { as: h }]
      call: admin.describe_groups
      args: { groups: group }
topics: { t: {} }
steps:
  - broker.write: { as: r, topic: t }
  - $open
  - adversary.arm: { as: f, api: $api, fault: error, code: 16, forward: false, times: all }
  - $call: { on: h, as: hit, wait: false, $args }
    expect: { may_fail: any }
  - fault.await: { fault: f }
  - rest: { for: 7s }
  - adversary.release: { fault: f }
  - await: { operation: hit }
  - $call: { on: h, $args }
    expect: { may_fail_first: any }
