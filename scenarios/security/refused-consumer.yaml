# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
edition: 2
title: A consumer whose connection is refused receives nothing, reports only errors that fit the cause, and closes
variants:
  case:
    no-certificate: { wrong: no_certificate, mode: mtls, kinds: &handshake [tls, authentication, network, timeout] }
    foreign-certificate: { wrong: foreign_certificate, mode: mtls, kinds: *handshake }
    expired-token: { wrong: expired_token, mode: oauthbearer, kinds: &login [authentication, network, timeout] }
    foreign-token: { wrong: foreign_token, mode: oauthbearer-tls, kinds: *login }
    wrong-password: { wrong: wrong_password, mode: scram-sha-256, kinds: *login }
    untrusted-ca: { wrong: untrusted_ca, mode: tls, kinds: [tls, network, timeout] }
topics: { t: {} }
steps:
  - broker.write: { as: r, topic: t }
  - client.open: { as: wrong, security: $mode, connect_with: $wrong }
    expect: { may_fail: $kinds }
  # A client may go on trying to connect for its default timeout of 30 s.
  - consumer.open: { as: refused, client: wrong, group: other, topics: t, within: 45s }
    expect: { may_fail: $kinds, may_report: $kinds }
  # This one starts later, so by the time that it has the record, the first would have had it too.
  - consumer.open: { as: allowed, topics: t }
  - receive: { on: allowed, records: r }
  - close: { on: refused }
    expect: { may_fail: any }
