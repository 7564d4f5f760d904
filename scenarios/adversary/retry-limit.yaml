# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A send that is refused again and again fails once the retries that it was given are used up
edition: 2
topics: { t: {} }
steps:
  # An idempotent producer may hold that its sequence comes before the limit.
  - producer.open: { as: p, retries: 2 }
  - producer.send: { on: p, as: before, topic: t }
    expect: { may_fail_first: any }
  - adversary.arm: { as: f, api: Produce, fault: error, code: 19, times: all }
  - producer.send: { on: p, as: refused, topic: t }
    expect: { terminal: failed, copies: 0 }
  - adversary.release: { fault: f }
  - producer.send: { on: p, as: after, topic: t }
    expect: { may_fail_first: any }
