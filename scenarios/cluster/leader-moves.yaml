# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A producer and a consumer lose and repeat nothing while their leader moves twice between brokers that stay up
edition: 2
variants:
  by: [election, reassignment]
topics: { t: { placement: [1, 2] } }
steps:
  - consumer.open: { as: c, topics: t }
    expect: { may_report: any }
  - producer.open: { as: p, idempotent: true }
  - producer.send: { on: p, as: before, topic: t }
  - receive: { on: c, records: before }
  - broker.move: { role: leader, topic: t, by: $by }
  - producer.send: { on: p, as: between, topic: t }
    expect: { may_fail_first: any, if_promised: { producer.retries_by_itself: {} } }
  - actors.start:
      as: both
      actors:
        sender:
          - producer.send: { on: p, as: s, topic: t, count: 2, repeat: 20, every: 50ms }
            expect: { may_fail_first: any, if_promised: { producer.retries_by_itself: {} } }
        operator: [broker.move: { role: leader, topic: t, by: $by }]
  - actors.join: { actors: both }
  - producer.send: { on: p, as: after, topic: t }
    expect: { may_fail_first: any, if_promised: { producer.retries_by_itself: {} } }
  - receive: { on: c, records: [between, s, after] }
