# yaml-language-server: $schema=../../schemas/pack.json
schema: 1
title: The logins and refusals that `pr` runs, each in the cell of its security mode
scenarios:
  - security/round-trip.{tls,sasl-plain,scram-sha-256,scram-sha-512-tls,mtls,oauthbearer}
  - security/gateway
  - security/refused.{wrong-password-*,untrusted-ca-tls,wrong-host-tls}
  - security/refused-identity.{foreign-certificate,expired-token}
  - security/unusual-credentials.{sasl-plain,scram-sha-256}
  - security/sessions-expire.{scram-sha-256,oauthbearer}
  - security/credentials-rotate.{sasl-plain,oauthbearer}
