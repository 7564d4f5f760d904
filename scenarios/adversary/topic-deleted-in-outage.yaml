# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A cooperative member that loses a topic and its coordinator's answers at once reads its other topic afterwards, or gives up
edition: 2
topics: { kept: {}, doomed: {} }
steps:
  - adversary.arm: { as: f, api: Heartbeat, fault: drop_reply, times: all }
  - consumer.open:
      {
        as: c,
        topics: [kept, doomed],
        cooperative: true,
        session_timeout: 4s,
        request_timeout: 5s,
        metadata_max_age: 1s,
      }
    expect: { may_report: any }
  - fault.await: { fault: f }
  - broker.delete_topic: { topic: doomed }
  - rest: { for: 6s }
  - adversary.release: { fault: f }
  - broker.write: { as: after, topic: kept }
  - receive: { on: c, records: after, or_fatal: true }
