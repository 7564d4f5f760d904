# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
edition: 2
title: A producer and a consumer whose logins expire every few seconds renew them, and lose nothing that is in flight
variants:
  mode: [sasl-plain, scram-sha-256, scram-sha-512-tls, oauthbearer, oauthbearer-tls]
requires: sasl.renews_logins
proves: SEC-102
topics: { t: {} }
steps:
  - client.open: { as: brief, security: $mode, connect_with: short_sessions }
  - consumer.open: { as: c, client: brief, topics: t }
    # A renewal that comes a moment too late costs the connection, which the client may report.
    expect: { may_report: network }
  - producer.open: { as: p, client: brief, idempotent: true }
  - producer.send: { on: p, as: s, topic: t, repeat: 100, every: 100ms, within: 40s }
  - receive: { on: c, records: s }
