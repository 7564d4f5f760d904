# yaml-language-server: $schema=../../schemas/qualification.json
schema: 2
title: Every Kafka version, every security mode, faults, clusters that change, repetitions on the newest, and a soak
# In the shipped workflows, a job's time-out follows from the budgets of its cells.
defaults: { witnesses: [wire, librdkafka], pack: core, budget: 100m }
# A cell is dealt out in as many parts as keep each under ten minutes on two cores.
matrix:
  kafka: ["3.7", "3.8", "3.9", "4.0", "4.1", "4.2", "4.3", "4.4"]
  include:
    - parts: 2
cells:
  # With the one above, this makes three passes on the newest.
  - { id: newest-repeated, kafka: "4.4", attempts: 2, parts: 4 }
  - { kafka: "2.8", parts: 2, requires: client.old_brokers, optional: true, edition: 2 }
  - { kafka: "3.6", parts: 2, requires: client.old_brokers, optional: true, edition: 2 }

  # Three brokers run everything without faults twice: with no security, and with the most.
  - { kafka: "4.4", brokers: 3, pack: no-faults, parts: 3 }
  - { kafka: "4.4", brokers: 3, security: scram-sha-512-tls, pack: no-faults, parts: 3 }
  # A login changes little else, so the other modes run only a few scenarios. These cells keep their released IDs.
  - { id: native-4.4.0-3b-tls-no-faults, kafka: "4.4", brokers: 3, security: tls, pack: logins }
  - { id: native-4.4.0-3b-sasl-plain-no-faults, kafka: "4.4", brokers: 3, security: sasl-plain, pack: logins }
  - { id: native-4.4.0-3b-sasl-plain-tls-no-faults, kafka: "4.4", brokers: 3, security: sasl-plain-tls, pack: logins }
  - { id: native-4.4.0-3b-scram-sha-256-no-faults, kafka: "4.4", brokers: 3, security: scram-sha-256, pack: logins }
  - {
      id: native-4.4.0-3b-scram-sha-256-tls-no-faults,
      kafka: "4.4",
      brokers: 3,
      security: scram-sha-256-tls,
      pack: logins,
    }
  - { id: native-4.4.0-3b-scram-sha-512-no-faults, kafka: "4.4", brokers: 3, security: scram-sha-512, pack: logins }
  # Not every client has these modes.
  - { kafka: "4.4", brokers: 3, security: mtls, pack: logins, optional: true, edition: 2 }
  - { kafka: "4.4", brokers: 3, security: oauthbearer, pack: logins, optional: true, edition: 2 }
  - { kafka: "4.4", brokers: 3, security: oauthbearer-tls, pack: logins, optional: true, edition: 2 }

  # Policies need SASL, and the adversary can't read TLS.
  - { kafka: "3.7", brokers: 3, security: sasl-plain, pack: faults, parts: 5 }
  - { kafka: "4.3", brokers: 3, security: sasl-plain, pack: faults, parts: 5 }
  - { kafka: "4.4", brokers: 3, security: scram-sha-256, pack: faults, parts: 5 }
  - { kafka: "4.4", brokers: 3, security: scram-sha-512-tls, pack: faults, parts: 4 }
  - { kafka: "3.7", brokers: 3, pack: changes, parts: 3, edition: 2 }
  - { kafka: "4.4", brokers: 3, pack: changes, parts: 3, edition: 2 }
  # This does not gate, as not every machine has IPv6 on its loopback interface.
  - { kafka: "4.4", pack: ipv6, gating: false, edition: 2 }

  - { kafka: "4.4", brokers: 3, soak: { seed: 1, operations: 20000 } }
