# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member that has seen one of its topics go stays in its group and delivers the other, or gives up with an error
edition: 2
variants:
  commits:
    by-hand: { options: {} }
    automatic: { options: { auto_commit: 500ms } }
topics: { kept: {}, doomed: {} }
steps:
  - broker.write: { as: before, records: [{ topic: kept }, { topic: doomed }] }
  - consumer.open: { as: c, topics: [kept, doomed], session_timeout: 6s, metadata_max_age: 1s, $options }
    expect: { may_report: any }
  - receive: { on: c, records: before }
  - broker.delete_topic: { topic: doomed }
  # This is long enough for the client to see that the topic has gone.
  - rest: { for: 3s }
  - broker.write: { as: after, topic: kept }
  - receive: { on: c, records: after, also: before, or_fatal: true }
