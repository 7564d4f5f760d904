# yaml-language-server: $schema=../../schemas/qualification.json
schema: 2
title: One pass of what catches the most in each minute, for a pull request
release: false
defaults: { kafka: "4.3", witnesses: [wire, librdkafka] }
cells:
  - { pack: core }
  # The new cells are optional, since a client may lack a login, or all that a cell tests.
  - { pack: pr-faults, optional: true, edition: 2 }
  - { brokers: 3, pack: pr-cluster, optional: true, edition: 2 }
  - { security: scram-sha-256, pack: pr-policies, optional: true, edition: 2 }
  - { security: tls, pack: pr-logins, optional: true, edition: 2 }
  - { security: sasl-plain, pack: pr-logins, optional: true, edition: 2 }
  - { security: scram-sha-512-tls, pack: pr-logins, optional: true, edition: 2 }
  - { security: mtls, pack: pr-logins, optional: true, edition: 2 }
  - { security: oauthbearer, pack: pr-logins, optional: true, edition: 2 }
