# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: An admin call that is waiting for its answer settles when its handle is closed
edition: 2
topics: { t: {} }
steps:
  - admin.open: { as: a }
  - adversary.arm: { as: f, api: ListGroups, fault: stall }
  - admin.list_groups: { on: a, as: listing, wait: false }
    expect: { may_fail: any }
  - fault.await: { fault: f }
  - close: { on: a, as: closing, wait: false }
  - rest: { for: 300ms }
  - adversary.release: { fault: f }
  - await: { operation: [listing, closing] }
  - admin.open: { as: fresh }
  - admin.describe_topics: { on: fresh, topics: t }
