# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A client sends nothing to a broker that fails to prove, in a SCRAM login, that it knows the password
edition: 2
topics: { t: {} }
steps:
  - client.open: { as: deceived, security: scram-sha-256 }
  - adversary.arm: { as: f, client: deceived, api: SaslAuthenticate, fault: forged_signature, times: all }
  # Clients differ on which of these calls connects, and may go on trying for a default timeout of 30 s.
  - producer.open: { as: refused, client: deceived, impatient: true, within: 45s }
    expect: { may_fail: any }
  - producer.send: { on: refused, as: never, topic: t }
    expect: { may_fail: any, copies: 0 }
  - close: { on: refused }
    expect: { may_fail: any }
  - adversary.release: { fault: f }
  - producer.open: { as: p, client: deceived }
  - producer.send: { on: p, as: allowed, topic: t }
