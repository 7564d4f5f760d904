# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: After a transaction's commit has timed out, the next call settles and tells the truth, and the producer closes
edition: 2
variants:
  then:
    close: { next: [] }
    commit-again: { next: [{ transaction.commit: { on: p }, expect: { may_fail: any } }] }
proves: NET-004
topics: { t: {} }
steps:
  - producer.open: { as: p, transactional_id: tx, impatient: true }
    expect: { may_fail_first: any }
  - transaction.begin: { on: p }
  - producer.send: { on: p, as: staged, topic: t }
    expect: { may_fail: any }
  - network.blackhole: { as: hole, direction: client_to_broker }
  - producer.send: { on: p, as: stuck, topic: t, wait: false }
    expect: { may_fail: any }
  - transaction.commit: { on: p, as: commit, wait: false }
    expect: { may_fail: any }
  - await: { operation: [stuck, commit], may_pend: true, within: 12s }
  - network.heal: { fault: hole }
  - await: { operation: [stuck, commit] }
  - $next
  - close: { on: p }
    expect: { may_fail: any }
  - producer.open: { as: next, transactional_id: tx }
  - transaction.begin: { on: next }
  - producer.send: { on: next, as: after, topic: t }
  - transaction.commit: { on: next }
