# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A record is sent when its own linger ends, though later ones keep coming
edition: 2
topics: { t: {} }
steps:
  - producer.open: { as: p, linger: 2s }
  - producer.send: { on: p, as: first, topic: t, partition: 0, wait: false }
  - producer.send: { on: p, as: later, topic: t, partition: 0, repeat: 16, every: 300ms, wait: false }
  # The stream has outlasted two lingers. A linger that began again with its last record would outlast this wait.
  - await: { operation: first, within: 1s }
  - await: { operation: later }
