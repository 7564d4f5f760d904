# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A share member whose coordinator is loading for ten seconds backs off meanwhile, and then acquires its record
edition: 2
topics: { t: {} }
steps:
  - broker.write: { as: r, topic: t }
  - adversary.arm: { as: f, api: ShareGroupHeartbeat, fault: error, code: 14, times: all }
  - share.open: { as: s, topics: t }
    expect: { may_report: any }
  - fault.await: { fault: f }
  - rest: { for: 10s }
  - adversary.release: { fault: f }
  - acquire: { on: s, records: r }
