# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member that was frozen until it was evicted cannot commit when it wakes, and takes its share again
edition: 2
variants:
  by:
    commit:
      requires: []
      before: []
      commit:
        - consumer.commit: { on: zombie }
          expect: { may_fail: [other, rebalance, fenced, invalid_state] }
    transaction:
      requires: transactions.kip447
      before:
        - producer.open: { as: p, client: sleeper, transactional_id: tx }
        - transaction.begin: { on: p }
        - producer.send: { on: p, as: stale, topic: out }
      commit:
        - transaction.offsets: { on: p, consumer: zombie }
          expect: { may_fail: [other, rebalance, fenced, invalid_state] }
        - transaction.abort: { on: p }
requires: $requires
proves: CONS-107
topics: { t: { partitions: 2 }, out: {} }
steps:
  - client.open: { as: sleeper, process: app }
  - consumer.open: { as: zombie, client: sleeper, topics: t, session_timeout: 4s }
    expect: { may_report: [other, rebalance, timeout] }
  - group.settle: { on: zombie }
  # The handler keeps a client that rejoins only as it polls from doing so before the commit.
  - consumer.hold: { on: zombie, topic: t, partition: 0, offset: 1 }
  - broker.write: { as: first, topic: t, count: 2 }
  - receive: { on: zombie, records: first }
  - $before
  - process.freeze: { process: app }
  - consumer.open: { as: successor, topics: t }
  - group.settle: { on: successor }
  - receive: { on: successor, records: first, commit: true }
  - process.thaw: { process: app }
  - $commit
  - consumer.release: { on: zombie }
  - group.settle: { on: [zombie, successor] }
  - broker.write: { as: later, topic: t, partition: [0, 1], count: 2 }
  - receive: { on: [zombie, successor], records: later, also: first }
