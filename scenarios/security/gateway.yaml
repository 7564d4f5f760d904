# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A client starts from a gateway whose name and certificate are not those of the brokers
edition: 2
variants:
  entry: { any-handshake: { entry: gateway }, routed-by-name: { entry: sni_gateway } }
topics: { t: {} }
steps:
  - client.open: { as: hosted, security: tls, bootstrap: $entry }
  - producer.open: { as: p, client: hosted }
  - producer.send: { on: p, as: s, topic: t }
  - consumer.open: { as: c, client: hosted, topics: t }
  - receive: { on: c, records: s }
