# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A commit that meets a rebalance may fail, and loses the member no partition
edition: 2
variants:
  assignor: { eager: { cooperative: false }, cooperative: { cooperative: true } }
proves: WIRE-103
topics: { t: { partitions: 2 } }
steps:
  - broker.write: { as: before, topic: t, partition: [0, 1], count: 4 }
  - consumer.open: { as: c, topics: t, cooperative: $cooperative }
    expect: { may_report: rebalance }
  - receive: { on: c, records: before }
  - adversary.arm: { as: join, api: JoinGroup, fault: stall }
  - client.open: { as: undisturbed }
  # Some clients' open waits for the group to settle, which it can't while the join is stalled.
  - consumer.open: { as: newcomer, client: undisturbed, topics: t, cooperative: $cooperative, wait: false }
  - fault.await: { fault: join }
  # The broker has begun a new generation, and the member doesn't know yet.
  - consumer.commit: { on: c, as: committing, offsets: { topic: t, partition: 0, offset: 1 }, wait: false }
    expect: { may_fail: [rebalance, other] }
  - await: { operation: committing, may_pend: true, within: 1s }
  - adversary.release: { fault: join }
  - await: { operation: [committing, newcomer] }
  - group.settle: { on: [c, newcomer] }
  - broker.write: { as: after, topic: t, partition: [0, 1], count: 2 }
  - receive: { on: [c, newcomer], records: after, also: before }
