# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A send that the broker refuses before it appends is sent again or fails, and is never acknowledged without being stored
edition: 2
variants:
  code:
    too-few-replicas: { code: 19, retrying: {} }
    not-leader: { code: 6, retrying: {} }
    disk-failed: { code: 56, retrying: {} }
    unknown-topic: { code: 3, retrying: { may_fail: any } }
    unknown-producer: { code: 59, retrying: { may_fail: any } }
    out-of-sequence: { code: 45, retrying: { may_fail: any } }
topics: { t: {} }
steps:
  - producer.open: { as: p, idempotent: true }
  - producer.send: { on: p, as: before, topic: t }
  - adversary.arm: { as: f, api: Produce, fault: error, code: $code, forward: false }
  - producer.send: { on: p, as: hit, topic: t, count: 2 }
    expect: { may_fail: any, if_promised: { producer.retries_by_itself: $retrying } }
  - adversary.release: { fault: f }
  # An error about sequence numbers may be the end of a producer.
  - producer.send: { on: p, as: after, topic: t }
    expect: { may_fail: any, if_promised: { producer.retries_by_itself: $retrying } }
  - producer.open: { as: fresh, idempotent: true }
  - producer.send: { on: fresh, as: last, topic: t }
