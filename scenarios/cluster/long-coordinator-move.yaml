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
  - adversary.arm: { as: f, api: Heartbeat, fault: prolong, times: all }
  # A member that joins again would renew its session.
  - adversary.arm: { as: joins, api: JoinGroup, fault: drop_request, times: all }
  - broker.move: { role: group_coordinator }
  - fault.await: { fault: joins, evicts: c, within: 60s }
  - adversary.release: { fault: f }
  - adversary.release: { fault: joins }
  - broker.write: { as: after, topic: t }
  - receive: { on: c, records: after, or_error: true, within: 60s }
  - close: { on: c }
    expect: { may_fail: any }
  - consumer.open: { as: next, topics: t }
  - receive: { on: next, records: after }
