# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A client that is given one broker of three finds the others, though that one holds none of its partitions
edition: 2
topics: { t: { placement: [1, 2] } }
steps:
  - client.open: { as: listed, bootstrap: 3 }
  - producer.open: { as: p, client: listed }
  - producer.send: { on: p, as: s, topic: t }
  - consumer.open: { as: c, client: listed, topics: t }
  - receive: { on: c, records: s, commit: true }
