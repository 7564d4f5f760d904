# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
edition: 2
title: With a missing or foreign certificate, or an expired or forged token, nothing is written, and the error fits the cause
variants:
  case:
    no-certificate:
      wrong: no_certificate
      mode: mtls
      # Under TLS 1.3 the broker refuses after the client's handshake has ended, so a client may see only a closed connection.
      refusal: &handshake { may_fail: [tls, authentication, network, timeout] }
    foreign-certificate: { wrong: foreign_certificate, mode: mtls, refusal: *handshake }
    expired-token:
      wrong: expired_token
      mode: oauthbearer
      # Some clients go on trying until they time out, or report only that they could not connect.
      refusal: &login
        may_fail: [authentication, network, timeout]
        if_promised: { errors.authentication: { may_fail: authentication } }
    foreign-token: { wrong: foreign_token, mode: oauthbearer-tls, refusal: *login }
topics: { t: {} }
steps:
  # Clients differ on which of these calls connects. SEC-101 judges the outcome.
  - client.open: { as: wrong, security: $mode, connect_with: $wrong }
    expect: $refusal
  # A client may go on trying to connect for its default timeout of 30 s.
  - producer.open: { as: refused, client: wrong, within: 45s }
    expect: $refusal
  - producer.send: { on: refused, as: never, topic: t }
    expect: $refusal
  - close: { on: refused }
    expect: { may_fail: any }
  - producer.open: { as: p }
  - producer.send: { on: p, as: allowed, topic: t }
