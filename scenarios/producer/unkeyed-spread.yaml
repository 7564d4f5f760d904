# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A long run of records with no key does not all go to one partition
edition: 2
requires: producer.spreads_unkeyed
proves: PROD-106
topics: { t: { partitions: 4 } }
steps:
  - producer.open: { as: p }
  - producer.send: { on: p, as: s, topic: t, value: { size: 32KiB, fill: random }, repeat: 41 }
