# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A producer and a member both find the new leader while the old one, which is not their coordinator, stays dead
edition: 2
proves: FAULT-003
topics: { t: { absent: true } }
steps:
  - broker.create_topic: { topic: t, apart_from: { group: group } }
  - producer.open: { as: p, idempotent: true }
  - producer.send: { on: p, as: before, topic: t }
  - consumer.open: { as: c, topics: t }
    expect: { may_report: any }
  - receive: { on: c, records: before, commit: true }
  - broker.stop: { as: outage, role: leader, topic: t, how: kill }
  - producer.send: { on: p, as: during, topic: t, within: 60s }
    expect: { may_fail_first: any, if_promised: { producer.retries_by_itself: {} } }
  - receive: { on: c, records: during, within: 60s }
  - broker.start: { fault: outage }
