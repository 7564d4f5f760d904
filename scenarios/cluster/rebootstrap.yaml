# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A client goes back to its bootstrap list once every broker that it knew of has moved
edition: 2
requires: client.rebootstraps
topics: { t: {} }
steps:
  - client.open: { as: ready, bootstrap: [1, new_address] }
  - consumer.open: { as: c, client: ready, topics: t }
    expect: { may_report: any }
  - producer.open: { as: p, client: ready, idempotent: true }
  - producer.send: { on: p, as: before, topic: t }
    expect: { may_fail_first: any }
  - receive: { on: c, records: before, commit: true }
  - broker.stop: { as: outage, nodes: [1, 2, 3], how: kill }
  - broker.start: { fault: outage, address: new }
  - producer.send: { on: p, as: after, topic: t, within: 60s }
    expect: { may_fail_first: any }
  - receive: { on: c, records: after, within: 60s }
