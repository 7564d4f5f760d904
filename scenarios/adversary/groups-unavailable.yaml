# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A list of groups that a broker cannot give yet is asked for again or fails, and is never reported without its groups
edition: 2
topics: { t: {} }
steps:
  - broker.commit: { offsets: { topic: t, partition: 0, offset: 0 } }
  - admin.open: { as: a }
  - adversary.arm: { as: f, api: ListGroups, fault: error, code: 14, times: all }
  - admin.list_groups: { on: a, timeout: 2s }
    expect: { may_fail: any }
  - adversary.release: { fault: f }
  - admin.list_groups: { on: a }
