# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A client gets past an entry of its bootstrap list that accepts connections and never answers
edition: 2
topics: { t: {} }
steps:
  - client.open: { as: listed, bootstrap: [silent, 1] }
  # Many clients pick an entry at random, so it takes several handles for one to meet the silent one.
  - consumer.open: { as: c, client: listed, topics: t, request_timeout: 2s, within: 60s }
    expect: { may_fail_first: any, may_report: [network, timeout] }
  - producer.open: { as: p, client: listed, request_timeout: 2s, within: 60s }
    expect: { may_fail_first: any }
  - producer.open: { as: q, client: listed, request_timeout: 2s, within: 60s }
    expect: { may_fail_first: any }
  - producer.send: { on: p, as: one, topic: t, within: 60s }
    expect: { may_fail_first: any }
  - producer.send: { on: q, as: two, topic: t, within: 60s }
    expect: { may_fail_first: any }
  - receive: { on: c, records: [one, two], within: 60s }
