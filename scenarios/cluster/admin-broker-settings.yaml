# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
edition: 2
title: Altering one setting of one broker spares its others and the other brokers, and each is described with its own
steps:
  - admin.open: { as: a }
  - admin.alter_broker_settings: { on: a, brokers: { broker: 2, settings: { log.cleaner.backoff.ms: 16000 } } }
  - admin.alter_broker_settings:
      on: a
      brokers:
        - { broker: 2, settings: { log.cleaner.min.compaction.lag.ms: 2 } }
        - { broker: 3, settings: { log.cleaner.min.compaction.lag.ms: 3 } }
  - admin.describe_broker_settings:
      { on: a, brokers: [3, 1, 2], names: [log.cleaner.backoff.ms, log.cleaner.min.compaction.lag.ms] }
