# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A client produces and consumes in this security mode
variants:
  mode:
    plaintext: { mode: plaintext, edition: 1 }
    tls: { mode: tls, edition: 1 }
    sasl-plain: { mode: sasl-plain, edition: 1 }
    sasl-plain-tls: { mode: sasl-plain-tls, edition: 1 }
    scram-sha-256: { mode: scram-sha-256, edition: 1 }
    scram-sha-256-tls: { mode: scram-sha-256-tls, edition: 1 }
    scram-sha-512: { mode: scram-sha-512, edition: 1 }
    scram-sha-512-tls: { mode: scram-sha-512-tls, edition: 1 }
    mtls: { mode: mtls, edition: 2 }
    oauthbearer: { mode: oauthbearer, edition: 2 }
    oauthbearer-tls: { mode: oauthbearer-tls, edition: 2 }
edition: $edition
topics: { t: { partitions: 3 } }
steps:
  - client.open: { as: secured, security: $mode }
  - producer.open: { as: p, client: secured }
  - producer.send: { on: p, as: small, topic: t, partition: [0, 1, 2], count: 3 }
  # Several TLS records long.
  - producer.send: { on: p, as: large, topic: t, partition: 0, value: { size: 100KiB, fill: random } }
  - consumer.open: { as: c, client: secured, topics: t }
  - receive: { on: c, records: [small, large] }
