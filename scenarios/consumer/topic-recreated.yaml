# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A consumer whose topic is deleted and made again reads the new log, or reports an error
edition: 2
variants:
  protocol: [direct, classic]
topics: { t: {}, other: {} }
steps:
  - broker.write: { as: ready, topic: other }
  - consumer.open: { as: c, protocol: $protocol, topics: [t, other], metadata_max_age: 1s }
    expect: { may_report: any }
  - receive: { on: c, records: ready }
  - broker.delete_topic: { topic: t }
  # This is long enough for the client to see that the topic has gone.
  - rest: { for: 2500ms }
  # An error about the deletion is no answer to the topic's return.
  - receive: { on: c, also: ready }
  - broker.create_topic: { topic: t }
  - broker.write: { as: new, topic: t }
  - receive: { on: c, records: new, also: ready, or_error: true }
