# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A producer gets metadata from the other brokers once the only one in its bootstrap list is dead
edition: 2
requires: client.outlives_bootstrap
topics: { t: { placement: [1] }, later: { absent: true } }
steps:
  - client.open: { as: narrow, bootstrap: 3 }
  - producer.open: { as: p, client: narrow }
  - producer.send: { on: p, as: before, topic: t }
  - broker.stop: { as: outage, node: 3 }
  # No metadata that the client already has can hold this topic.
  - broker.create_topic: { topic: later }
  - producer.send: { on: p, as: during, topic: later, within: 60s }
    expect: { may_fail_first: any }
  - broker.start: { fault: outage }
