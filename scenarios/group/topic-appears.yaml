# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member starts on a topic that is made after it has subscribed to it
edition: 2
variants:
  protocol: [classic, kip848]
requires: group.follows_new_topics
topics: { t: {}, late: { absent: true } }
steps:
  - broker.write: { as: first, topic: t }
  - consumer.open: { as: c, protocol: $protocol, topics: [t, late], metadata_max_age: 1s }
    expect: { may_report: unknown_topic }
  - receive: { on: c, records: first, commit: true }
  - broker.create_topic: { topic: late }
  - broker.write: { as: second, topic: late }
  - receive: { on: c, records: second }
