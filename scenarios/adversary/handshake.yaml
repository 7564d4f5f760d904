# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A client whose first request on a connection goes wrong connects all the same, by itself or when it is called again
edition: 2
variants:
  request:
    # Before a login some clients ask in version 0, which no broker can refuse.
    version-refused:
      mode: { security: plaintext }
      requires: client.newer_handshake
      aim: { api: ApiVersions, fault: error, code: 35 }
    versions-lost: { mode: {}, requires: [], aim: { api: ApiVersions, fault: disconnect_after_request } }
    login-lost:
      mode: { security: sasl-plain }
      requires: []
      aim: { api: SaslAuthenticate, fault: disconnect_after_request }
requires: $requires
topics: { t: {} }
steps:
  - client.open: { as: new, $mode }
  - adversary.arm: { as: f, client: new, $aim }
  - producer.open: { as: p, client: new }
    expect: { may_fail_first: any }
  - producer.send: { on: p, as: s, topic: t }
    expect: { may_fail_first: any }
  - adversary.release: { fault: f }
