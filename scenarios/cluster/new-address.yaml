# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A client finds a leader that comes back under its old ID at another address
edition: 2
topics: { t: { placement: [1] } }
steps:
  - consumer.open: { as: c, topics: t }
    expect: { may_report: any }
  - producer.open: { as: p, idempotent: true }
  - producer.send: { on: p, as: before, topic: t }
  - receive: { on: c, records: before, commit: true }
  - broker.restart: { node: 1, address: new }
  - producer.send: { on: p, as: after, topic: t, within: 60s }
    expect: { may_fail_first: any, if_promised: { producer.retries_by_itself: {} } }
  - receive: { on: c, records: after, within: 60s }
