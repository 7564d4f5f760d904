# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: When one partition fails for a moment as a member starts, it delivers all of them in the end, from their right offsets
edition: 2
variants:
  request:
    fetch: { aim: { api: Fetch, code: 6 } }
    reset: { aim: { api: ListOffsets, code: 6 } }
    metadata: { aim: { api: Metadata, code: 5 } }
topics: { t: { partitions: 3 } }
steps:
  - broker.write: { as: r, topic: t, partition: [0, 1, 2], count: 6 }
  - adversary.arm: { as: f, fault: error, partition: 1, times: all, $aim }
  - actors.start:
      as: both
      actors:
        application:
          - consumer.open: { as: c, topics: t }
            expect: { may_fail_first: any, may_report: any }
        adversary: [fault.await: { fault: f }, rest: { for: 300ms }, adversary.release: { fault: f }]
  - actors.join: { actors: both }
  - receive: { on: c, records: r }
