# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A consumer that had read past a truncation gets the records that took the lost ones' offsets, or reports it
edition: 2
variants:
  consumer:
    direct: { consumer: { protocol: direct } }
    classic: { consumer: { protocol: classic } }
    no-reset: { consumer: { protocol: direct, reset: none } }
requires: consumer.detects_truncation
proves: CONS-111
topics: { t: { placement: [1, 2] } }
steps:
  - broker.write: { as: kept, topic: t, count: 2 }
  - consumer.open: { as: c, topics: t, $consumer }
    expect: { may_report: any }
  - broker.stop: { as: behind, node: 2 }
  - broker.write: { as: lost, topic: t, count: 3 }
  - receive: { on: c, records: [kept, lost], within: 60s }
  # While it is paused, the new log grows past its position. So no fetch is out of range, and only the epochs tell.
  - consumer.pause: { on: c, partitions: { topic: t, partition: 0 } }
  - broker.stop: { as: ahead, node: 1 }
  - broker.start: { fault: behind }
  # An error so far was about the brokers that were down, and is no report of the truncation.
  - receive: { on: c }
  - broker.elect: { topic: t }
  - broker.write: { as: new, topic: t, repeat: 5 }
  - consumer.resume: { on: c, partitions: { topic: t, partition: 0 } }
  - receive: { on: c, records: new, also: kept, or_error: true, within: 60s }
  - broker.start: { fault: ahead }
