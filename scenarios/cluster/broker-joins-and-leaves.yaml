# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A client follows its partition to a broker that has just joined, and outlives the one that it bootstrapped from
edition: 2
topics: { t: { placement: [1] } }
steps:
  - client.open: { as: narrow, bootstrap: [1, 2] }
  - consumer.open: { as: c, client: narrow, topics: t }
    expect: { may_report: any }
  - producer.open: { as: p, client: narrow, idempotent: true }
  - producer.send: { on: p, as: before, topic: t }
  - receive: { on: c, records: before, commit: true }
  - broker.join: {}
  - broker.move: { role: leader, topic: t, by: reassignment, to: 4 }
  - producer.send: { on: p, as: joined, topic: t }
    expect: { may_fail_first: any, if_promised: { producer.retries_by_itself: {} } }
  - receive: { on: c, records: joined }
  - broker.leave: { node: 1 }
  - broker.leave: { node: 4 }
  - producer.send: { on: p, as: left, topic: t, within: 60s }
    expect: { may_fail_first: any, if_promised: { producer.retries_by_itself: {} } }
  - receive: { on: c, records: left, also: joined, within: 60s }
