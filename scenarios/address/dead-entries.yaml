# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A client gets past the entries of its bootstrap list that refuse connections
edition: 2
variants:
  live:
    first: { list: [1, dead, dead, dead] }
    last: { list: [dead, dead, dead, 1] }
topics: { t: {} }
steps:
  - client.open: { as: listed, bootstrap: $list }
  - producer.open: { as: p, client: listed, within: 60s }
  - producer.send: { on: p, as: s, topic: t, within: 60s }
  - consumer.open: { as: c, client: listed, topics: t, within: 60s }
    expect: { may_report: network }
  - receive: { on: c, records: s, within: 60s }
