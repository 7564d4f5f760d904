# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member that is refused during a rebalance joins again afterwards, or gives up with an error
edition: 2
variants:
  length:
    once: { times: 1, wait: [] }
    # This outlasts the default retries of every bundled client that has a limit.
    for-long: { times: all, wait: [rest: { for: 26s }] }
topics: { t: { partitions: 2 } }
steps:
  - client.open: { as: undisturbed }
  - consumer.open: { as: c, topics: t, session_timeout: 6s }
    expect: { may_report: any }
  - group.settle: { on: c }
  - adversary.arm: { as: f, api: SyncGroup, fault: error, code: 15, forward: true, times: $times }
  - consumer.open: { as: peer, client: undisturbed, topics: t, session_timeout: 6s }
    expect: { may_report: any }
  - fault.await: { fault: f }
  - $wait
  - adversary.release: { fault: f }
  - group.settle: { on: [c, peer], or_fatal: true }
  - broker.write: { as: after, topic: t, partition: [0, 1], count: 2 }
  - receive: { on: [c, peer], records: after, or_fatal: true }
