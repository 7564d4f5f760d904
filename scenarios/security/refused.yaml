# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: With a wrong password, an untrusted CA or a wrong host name, nothing is written, and the error fits the cause
variants:
  case:
    wrong-password-sasl-plain:
      wrong: wrong_password
      mode: sasl-plain
      # Some clients go on trying until they time out, or report only that they could not connect.
      refusal: &login
        may_fail: [authentication, network, timeout]
        if_promised: { errors.authentication: { may_fail: authentication } }
    wrong-password-scram-sha-256: { wrong: wrong_password, mode: scram-sha-256, refusal: *login }
    wrong-password-scram-sha-512-tls: { wrong: wrong_password, mode: scram-sha-512-tls, refusal: *login }
    untrusted-ca-tls:
      wrong: untrusted_ca
      mode: tls
      refusal: &certificate
        may_fail: [tls, network, timeout]
        if_promised: { errors.tls: { may_fail: tls } }
    untrusted-ca-sasl-plain-tls: { wrong: untrusted_ca, mode: sasl-plain-tls, refusal: *certificate }
    wrong-host-tls: { wrong: wrong_host, mode: tls, refusal: *certificate }
    wrong-host-scram-sha-256-tls: { wrong: wrong_host, mode: scram-sha-256-tls, refusal: *certificate }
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
  # The same client gets through with the right settings, so the refusal was for the wrong one.
  - producer.open: { as: p }
  - producer.send: { on: p, as: allowed, topic: t }
