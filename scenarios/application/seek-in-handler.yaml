# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A seek from inside the handler takes effect as soon as the handler returns
edition: 2
variants:
  protocol: [classic, kip848]
  style: { first-style: { style: 1 }, second-style: { style: 2 } }
style: $style
topics: { t: {} }
steps:
  - consumer.open: { as: c, protocol: $protocol, topics: t }
  - group.settle: { on: c }
  - consumer.hold: { on: c, topic: t, partition: 0, offset: 2 }
  - broker.write: { as: batch, topic: t, records: [{ as: one }, { as: two }, { as: held }, { as: behind }] }
  # A client that polls may have handed over the whole batch.
  - receive: { on: c, records: [one, two, held], also: behind }
  - consumer.seek: { on: c, offsets: { topic: t, partition: 0, offset: 1 } }
  - consumer.release: { on: c }
  - receive: { on: c, records: [two, held, behind] }
