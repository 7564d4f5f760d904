# yaml-language-server: $schema=../../schemas/qualification.json
schema: 2
title: Every Kafka version, three brokers in every security mode, faults, repetitions on the newest, and a soak
# In the shipped workflows, a job's time-out follows from the budgets of its cells.
defaults: { witnesses: [wire, librdkafka], pack: core, budget: 100m }
matrix:
  kafka: ["4.4"]
  brokers: [3]
  security:
    [plaintext, tls, sasl-plain, sasl-plain-tls, scram-sha-256, scram-sha-256-tls, scram-sha-512, scram-sha-512-tls]
  pack: [no-faults]
  # None of these fits the axes, so each is a cell of its own. By default it has one plaintext broker.
  include:
    - kafka: "3.7"
    - kafka: "3.8"
    - kafka: "3.9"
    - kafka: "4.0"
    - kafka: "4.1"
    - kafka: "4.2"
    - kafka: "4.3"
    - { kafka: "4.4", brokers: 1 }
    # Faults take as long as all the rest, so they have cells of their own. Policies need SASL, and the adversary no TLS.
    - { kafka: "3.7", brokers: 3, security: sasl-plain, pack: faults }
    - { kafka: "4.3", brokers: 3, security: sasl-plain, pack: faults }
    - { kafka: "4.4", brokers: 3, security: scram-sha-256, pack: faults }
    - { kafka: "4.4", brokers: 3, security: scram-sha-512-tls, pack: faults }
cells:
  # With the one above, this makes three passes on the newest. All three in one cell would outlast every other.
  - { id: newest-repeated, kafka: "4.4", attempts: 2 }
  - { kafka: "4.4", brokers: 3, soak: { seed: 1, operations: 20000 } }
  # A login changes little else, so these modes run only a few scenarios. Not every client has them.
  - { kafka: "4.4", brokers: 3, security: mtls, pack: logins, optional: true, edition: 2 }
  - { kafka: "4.4", brokers: 3, security: oauthbearer, pack: logins, optional: true, edition: 2 }
  - { kafka: "4.4", brokers: 3, security: oauthbearer-tls, pack: logins, optional: true, edition: 2 }
