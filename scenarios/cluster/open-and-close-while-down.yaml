# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: With every broker down, a close comes to an end, and a new producer works once they are back
edition: 2
topics: { t: {} }
steps:
  - consumer.open: { as: c, topics: t, request_timeout: 3s }
    expect: { may_report: any }
  - producer.open: { as: old, impatient: true }
  - producer.send: { on: old, as: before, topic: t }
    expect: { may_fail_first: any }
  - receive: { on: c, records: before }
  - broker.stop: { as: outage, nodes: [1, 2, 3] }
  - close: { on: old, within: 90s }
    expect: { may_fail: any }
  - close: { on: c, within: 90s }
    expect: { may_fail: any }
  - actors.start:
      as: both
      actors:
        application:
          - producer.open: { as: p, idempotent: true, within: 90s }
            expect: { may_fail_first: any }
          - producer.send: { on: p, as: after, topic: t, within: 90s }
            expect: { may_fail_first: any }
        operator: [broker.start: { fault: outage }]
  - actors.join: { actors: both }
