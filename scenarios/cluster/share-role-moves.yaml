# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A share member goes on when a role that it depends on moves, and what it accepted stays away
edition: 2
variants:
  role: [leader, group_coordinator, share_coordinator]
topics: { t: {} }
steps:
  - broker.write: { as: before, topic: t }
  - share.open: { as: s, topics: t }
    expect: { may_report: any }
  - acquire: { on: s, records: before }
  - broker.move: { role: $role, topic: t }
  - broker.write: { as: during, topic: t }
  - acquire: { on: s, records: during, within: 60s }
  # That acknowledgement may have failed, and its record would then return.
  - broker.write: { as: more, topic: t }
  - acquire: { on: s, records: more, also: during, within: 60s }
