# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A record whose handler throws comes again, and the records before it do not
edition: 2
variants:
  style: { first-style: { style: 1 }, second-style: { style: 2 } }
  then:
    at-once: { pause: [], resume: [] }
    paused:
      pause: [consumer.pause: { on: c, partitions: { topic: t, partition: 0 } }]
      resume:
        - broker.write: { as: elsewhere, topic: t, partition: 1 }
        - receive: { on: c, records: elsewhere }
        - consumer.resume: { on: c, partitions: { topic: t, partition: 0 } }
style: $style
proves: CONS-106
topics: { t: { partitions: 2 } }
steps:
  - consumer.open: { as: c, topics: t, auto_commit: 100ms }
  - group.settle: { on: c }
  - consumer.hold: { on: c, topic: t, partition: 0, offset: 2 }
  - broker.write: { as: batch, topic: t, records: [{ as: one }, { as: two }, { as: bad }, { as: after }] }
  - receive: { on: c, records: [one, two, bad] }
  - $pause
  - consumer.release: { on: c, throws: true }
  - $resume
  - receive: { on: c, records: [bad, after] }
