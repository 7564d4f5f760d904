# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
edition: 2
title: An admin whose connection is refused learns nothing of the cluster, and its error fits the cause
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
    wrong-password: { wrong: wrong_password, mode: scram-sha-256, refusal: *login }
    untrusted-ca:
      wrong: untrusted_ca
      mode: tls
      refusal: { may_fail: [tls, network, timeout], if_promised: { errors.tls: { may_fail: tls } } }
topics: { t: {} }
steps:
  - client.open: { as: wrong, security: $mode, connect_with: $wrong }
    expect: $refusal
  # A client may go on trying to connect for its default timeout of 30 s.
  - admin.open: { as: refused, client: wrong, within: 45s }
    expect: $refusal
  # On a busy machine, a broker can take several seconds to refuse its first login.
  - admin.list_topics: { on: refused, timeout: 15s }
    expect: $refusal
  - close: { on: refused }
    expect: { may_fail: any }
  - admin.open: { as: allowed }
  - admin.list_topics: { on: allowed }
