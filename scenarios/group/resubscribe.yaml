# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member that changes its topics starts on the new one, keeps its place in the one that stays, and drops the other
edition: 2
variants:
  kind:
    classic: { options: {} }
    cooperative: { options: { cooperative: true } }
    kip848: { options: { protocol: kip848 } }
topics: { dropped: {}, kept: {}, added: {} }
steps:
  - broker.write: { as: first, records: [{ topic: dropped }, { topic: kept }] }
  - consumer.open: { as: c, topics: [dropped, kept], $options }
  - receive: { on: c, records: first, commit: true }
  - consumer.subscribe: { on: c, topics: [kept, added] }
  - group.settle: { on: c }
  - broker.write: { as: unwanted, topic: dropped }
  - broker.write: { as: second, records: [{ topic: kept }, { topic: added }] }
  - receive: { on: c, records: second }
