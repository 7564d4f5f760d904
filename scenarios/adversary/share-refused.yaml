# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A share member whose session or membership is gone makes a new one, and what it accepted stays away
edition: 2
variants:
  answer:
    session-gone: { aim: { api: ShareFetch, code: 122 } }
    session-epoch: { aim: { api: ShareFetch, code: 123 } }
    unknown-member: { aim: { api: ShareGroupHeartbeat, code: 25 } }
topics: { t: {} }
steps:
  - broker.write: { as: before, topic: t }
  # A member that is turned out may drop what it was acquiring just then, which comes back when its lock expires.
  - share.open: { as: s, topics: t, lock_duration: 10s }
    expect: { may_report: any }
  - acquire: { on: s, records: before }
  - adversary.arm: { as: f, fault: error, $aim }
  - adversary.release: { fault: f }
  - broker.write: { as: after, topic: t }
  - acquire: { on: s, records: after, within: 60s }
