# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member that gains partitions while it gets no committed offsets reads them all afterwards, or reports an error
edition: 2
variants:
  answer:
    denied: { fault: { fault: error, code: 30 } }
    # The heartbeat's answer with the new assignment is held up behind it, and the client may give that heartbeat up.
    late: { fault: { fault: stall } }
topics: { t: { partitions: 2 } }
steps:
  - client.open: { as: undisturbed }
  - consumer.open: { as: peer, client: undisturbed, protocol: kip848, topics: t }
  - group.settle: { on: peer }
  - adversary.arm: { as: f, api: OffsetFetch, times: all, $fault }
  - consumer.open: { as: c, protocol: kip848, topics: t }
    expect: { may_report: any }
  - fault.await: { fault: f }
  - close: { on: peer }
  - rest: { for: 2s }
  - adversary.release: { fault: f }
  - broker.write: { as: after, topic: t, partition: [0, 1], count: 2 }
  - receive: { on: c, records: after, or_error: true }
