# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A topic that a producer has used, and that is then deleted, stands in the way of no other
edition: 2
variants:
  mode: { plain: { idempotent: false }, idempotent: { idempotent: true } }
topics: { doomed: {}, other: {} }
steps:
  - producer.open: { as: p, idempotent: $idempotent }
  - producer.send: { on: p, as: before, topic: doomed }
  - broker.delete_topic: { topic: doomed }
  # The first send to a topic makes any client ask for metadata.
  - producer.send: { on: p, as: after, topic: other }
    expect: { may_fail_first: any }
