# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A client produces and consumes where the brokers go by this kind of address
edition: 2
variants:
  kind:
    name: { connection: host_name }
    ipv6: { connection: ipv6 }
topics: { t: {} }
steps:
  - client.open: { as: addressed, connect_with: $connection }
  - producer.open: { as: p, client: addressed }
  - producer.send: { on: p, as: s, topic: t }
  - consumer.open: { as: c, client: addressed, topics: t }
  - receive: { on: c, records: s, commit: true }
