# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A producer and a consumer that are given new credentials log in with those when they next connect
edition: 2
variants:
  mode: [sasl-plain, scram-sha-256, oauthbearer]
topics: { t: {} }
steps:
  - client.open: { as: rotating, security: $mode, connect_with: rotating }
  - consumer.open: { as: c, client: rotating, topics: t }
    expect: { may_report: network }
  - producer.open: { as: p, client: rotating, idempotent: true }
  - producer.send: { on: p, as: before, topic: t }
  - receive: { on: c, records: before, commit: true }
  - client.rotate: { on: rotating }
  # By then the old token has run out, as far as the client knows.
  - rest: { for: 3s }
  - network.cut: { client: rotating }
  - producer.send: { on: p, as: after, topic: t }
    expect: { may_fail_first: any, if_promised: { producer.retries_by_itself: {} } }
  - receive: { on: c, records: after }
  # An old login shows only in requests that can't have been on their way at the cut.
  - rest: { for: 1s }
  - producer.send: { on: p, as: later, topic: t }
  - receive: { on: c, records: later }
