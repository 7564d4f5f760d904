# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A rebalance in the middle of a batch brings none of the records again that the member had handled
edition: 2
variants:
  style: { first-style: { style: 1 }, second-style: { style: 2 } }
style: $style
requires: group.commits_at_rebalance
topics: { t: {} }
steps:
  - consumer.open: { as: a, topics: t, auto_commit: 10m, handler_time: 200ms }
  - group.settle: { on: a }
  - broker.write: { as: batch, topic: t, count: 10 }
  - rest: { for: 500ms }
  - consumer.open: { as: b, topics: t, auto_commit: 10m }
  - receive: { on: [a, b], records: batch }
    expect: { no_repeats: true }
