# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member whose coordinator has really moved is told "not me" until its session has run out, and then joins again
edition: 2
topics: { t: {} }
steps:
  - broker.write: { as: before, topic: t }
  - consumer.open: { as: c, topics: t, session_timeout: 4s }
    expect: { may_report: any }
  - receive: { on: c, records: before, commit: true }
  # Any of these requests would renew the member's session.
  - adversary.arm: { as: f, api: [Heartbeat, JoinGroup, SyncGroup, OffsetCommit], fault: prolong, times: all }
  - broker.move: { role: group_coordinator }
  - fault.await: { fault: f, evicts: c, within: 60s }
  - adversary.release: { fault: f }
  - broker.write: { as: after, topic: t }
  - receive: { on: c, records: after, or_fatal: true, within: 60s }
  - close: { on: c }
    expect: { may_fail: any }
  - consumer.open: { as: next, topics: t }
  - receive: { on: next, records: after }
