# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member whose group is unavailable for longer than a round of retries is back in it a session later, unless it has given up with an error
edition: 2
variants:
  request:
    heartbeat: { api: Heartbeat, options: {}, groups: {}, by_hand: true, wait: [] }
    heartbeat-and-lookup: { api: [Heartbeat, FindCoordinator], options: {}, groups: {}, by_hand: true, wait: [] }
    auto-commit:
      api: OffsetCommit
      options: { auto_commit: 200ms }
      groups: {}
      # Where commits are automatic, some clients' own call only marks an offset for the next one.
      by_hand: false
      wait: [broker.await: { committed: c }]
    both-commits: { api: OffsetCommit, options: { auto_commit: 200ms }, groups: {}, by_hand: true, wait: [] }
    kip848:
      api: ConsumerGroupHeartbeat
      options: { protocol: kip848 }
      groups: { group: { settings: { consumer.session.timeout.ms: 6000 } } }
      by_hand: true
      wait: []
topics: { t: {} }
groups: $groups
steps:
  - broker.write: { as: before, topic: t }
  - consumer.open: { as: c, topics: t, session_timeout: 6s, $options }
    expect: { may_report: any }
  - receive: { on: c, records: before, commit: $by_hand }
  - $wait
  - adversary.arm: { as: f, api: $api, fault: error, code: 15, times: all }
  # A member may commit only once it has something new.
  - broker.write: { as: during, topic: t }
  - fault.await: { fault: f }
  # The length of the fault is the point: it outlasts the default retries of every bundled client that has a limit.
  - rest: { for: 26s }
  - adversary.release: { fault: f }
  # A member that has stopped its heartbeats stays listed until its session ends.
  - rest: { for: 8s }
  - group.settle: { on: c, or_fatal: true }
  - broker.write: { as: after, topic: t }
  - receive: { on: c, records: after, also: during, or_fatal: true }
  - close: { on: c }
  - broker.write: { as: last, topic: t }
  - consumer.open: { as: next, topics: t, $options }
  - receive: { on: next, records: last, also: [during, after] }
