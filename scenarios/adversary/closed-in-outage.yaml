# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member that is closed while its group has long been unavailable stays closed once the group is back
edition: 2
variants:
  request:
    heartbeat: { api: Heartbeat }
    # A client that has begun afresh is then still looking for its coordinator when it is closed.
    heartbeat-and-lookup: { api: [Heartbeat, FindCoordinator] }
topics: { t: {} }
steps:
  - broker.write: { as: before, topic: t }
  - consumer.open: { as: c, topics: t, session_timeout: 6s }
    expect: { may_report: any }
  - receive: { on: c, records: before, commit: true }
  - adversary.arm: { as: f, api: $api, fault: error, code: 15, times: all }
  - fault.await: { fault: f }
  # By now a client that has a limit on its retries has used them up, and may be waiting to start afresh.
  - rest: { for: 15s }
  - close: { on: c, as: closing, wait: false, within: 90s }
    expect: { may_fail: any }
  - adversary.release: { fault: f }
  - await: { operation: closing, within: 90s }
  - broker.write: { as: after, topic: t }
  # A member that started afresh in this time would deliver that record.
  - rest: { for: 12s }
  - consumer.open: { as: next, topics: t }
  - receive: { on: next, records: after }
