# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: An admin that finds no coordinator for ten seconds backs off meanwhile, and then describes the group
edition: 2
topics: { t: {} }
steps:
  - broker.write: { as: r, topic: t }
  - broker.commit: { offsets: { topic: t, partition: 0, offset: 1 } }
  - admin.open: { as: a }
  - adversary.arm: { as: f, api: FindCoordinator, fault: error, code: 15, times: all }
  - admin.describe_groups: { on: a, as: call, groups: group, wait: false }
    expect: { may_fail: any }
  - fault.await: { fault: f }
  - rest: { for: 10s }
  - adversary.release: { fault: f }
  - await: { operation: call }
  - admin.describe_groups: { on: a, groups: group }
