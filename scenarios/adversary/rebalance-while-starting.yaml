# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member that gains a partition while it is still looking for its first position reads that partition too, or reports an error
edition: 2
variants:
  request:
    committed-offset:
      aim: { api: OffsetFetch, code: 14 }
      commit:
        [broker.commit: { offsets: [{ topic: t, partition: 0, offset: 0 }, { topic: t, partition: 1, offset: 0 }] }]
    log-start: { aim: { api: ListOffsets, code: 6 }, commit: [] }
  group:
    classic: { options: {} }
    cooperative: { options: { cooperative: true } }
    kip848: { options: { protocol: kip848 } }
topics: { t: { partitions: 2 } }
steps:
  - $commit
  - client.open: { as: undisturbed }
  # If this member mishandles the first rebalance, its short session still lets the other get as far as the fault.
  - consumer.open: { as: leaver, client: undisturbed, topics: t, session_timeout: 6s, $options }
  - group.settle: { on: leaver }
  - adversary.arm: { as: f, fault: error, times: all, $aim }
  # Some clients' open waits for the first position.
  - consumer.open: { as: heir, topics: t, wait: false, $options }
    expect: { may_report: any }
  - fault.await: { fault: f }
  - close: { on: leaver }
  # This is ten heartbeats, and so time to rebalance, for a client that does that while its question is open.
  - rest: { for: 2s }
  - adversary.release: { fault: f }
  - await: { operation: heir }
  - group.settle: { on: heir, or_fatal: true }
  - broker.write: { as: r, topic: t, partition: [0, 1], count: 2 }
  # librdkafka reports a lookup that has used up its retries, and leaves it to the application to assign the partition again.
  - receive: { on: heir, records: r, or_error: true }
