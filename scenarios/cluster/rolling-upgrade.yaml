# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A producer and a member lose and repeat nothing while the brokers are upgraded one by one, and the features after them
edition: 2
deadline: 6m
cluster: { kafka: previous }
topics: { t: { partitions: 3 } }
steps:
  - consumer.open: { as: c, topics: t }
    expect: { may_report: any }
  - producer.open: { as: p, idempotent: true }
  - producer.send: { on: p, as: before, topic: t, partition: [0, 1, 2], count: 3 }
  - receive: { on: c, records: before }
  - actors.start:
      as: both
      actors:
        sender:
          - producer.send:
              { on: p, as: s, topic: t, partition: [0, 1, 2], count: 3, repeat: 40, every: 500ms, within: 60s }
            expect: { may_fail_first: any, if_promised: { producer.retries_by_itself: {} } }
        operator: [broker.upgrade: {}, broker.finalize: {}]
  - actors.join: { actors: both }
  - producer.send: { on: p, as: after, topic: t, partition: [0, 1, 2], count: 3 }
    expect: { may_fail_first: any, if_promised: { producer.retries_by_itself: {} } }
  - receive: { on: c, records: [s, after], within: 60s }
