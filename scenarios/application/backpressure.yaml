# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A consumer whose handler stands still stops fetching, and so never has the last of a backlog that is deleted meanwhile
edition: 2
variants:
  style: { first-style: { style: 1 }, second-style: { style: 2 } }
style: $style
requires: consumer.bounded_prefetch
topics: { t: {} }
steps:
  - consumer.open: { as: c, topics: t, fetch_max_bytes: 4KiB }
    expect: { may_report: offset_out_of_range }
  - group.settle: { on: c }
  - consumer.hold: { on: c, topic: t, partition: 0, offset: 0 }
  - broker.write: { as: held, topic: t }
  - receive: { on: c, records: held }
  # Each batch fills a fetch.
  - broker.write: { as: near, topic: t, count: 500, repeat: 6 }
  - broker.write: { as: far, topic: t }
  - rest: { for: 2s }
  - broker.delete_records: { topic: t, partition: 0, offset: 3002 }
  - broker.write: { as: kept, topic: t }
  - consumer.release: { on: c }
  - receive: { on: c, records: kept, also: near, or_error: true }
