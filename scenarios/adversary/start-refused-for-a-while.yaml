# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A consumer whose first requests fail for ten seconds backs off meanwhile, and then reads or has given up with an error
edition: 2
variants:
  request:
    fetch: { options: {}, aim: { api: Fetch, fault: error, code: 6 } }
    offsets: { options: {}, aim: { api: ListOffsets, fault: disconnect_after_request } }
    metadata: { options: {}, aim: { api: Metadata, fault: error, code: 5 } }
    sync: { options: {}, aim: { api: SyncGroup, fault: error, code: 15 } }
    kip848: { options: { protocol: kip848 }, aim: { api: ConsumerGroupHeartbeat, fault: error, code: 14 } }
topics: { t: {} }
steps:
  - broker.write: { as: r, topic: t }
  - adversary.arm: { as: f, times: all, $aim }
  - actors.start:
      as: both
      actors:
        application:
          # A client may join again under a new member ID, and the group then waits this long for the old one.
          - consumer.open: { as: c, topics: t, session_timeout: 6s, $options }
            expect: { may_fail_first: any, may_report: any }
        operator:
          - fault.await: { fault: f }
          - rest: { for: 10s }
          - adversary.release: { fault: f }
  - actors.join: { actors: both }
  - receive: { on: c, records: r, or_fatal: true }
