# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member goes on after each of many separate cuts, as none uses up its retries for the next
edition: 2
topics: { t: {} }
steps:
  - broker.write: { as: before, topic: t }
  - consumer.open: { as: c, topics: t }
    expect: { may_report: any }
  - receive: { on: c, records: before, commit: true }
  - network.cut: {}
  - broker.write: { as: after-1, topic: t }
  - receive: { on: c, records: after-1, commit: true, within: 60s }
    expect: { may_fail_first: any }
  - network.cut: {}
  - broker.write: { as: after-2, topic: t }
  - receive: { on: c, records: after-2, commit: true, within: 60s }
    expect: { may_fail_first: any }
  - network.cut: {}
  - broker.write: { as: after-3, topic: t }
  - receive: { on: c, records: after-3, commit: true, within: 60s }
    expect: { may_fail_first: any }
  - network.cut: {}
  - broker.write: { as: after-4, topic: t }
  - receive: { on: c, records: after-4, commit: true, within: 60s }
    expect: { may_fail_first: any }
  - network.cut: {}
  - broker.write: { as: after-5, topic: t }
  - receive: { on: c, records: after-5, commit: true, within: 60s }
    expect: { may_fail_first: any }
  - network.cut: {}
  - broker.write: { as: after-6, topic: t }
  - receive: { on: c, records: after-6, commit: true, within: 60s }
    expect: { may_fail_first: any }
