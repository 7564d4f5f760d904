# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
edition: 2
title: Altering one setting of a group spares its others, and each group is described with its own
groups:
  first: { settings: { consumer.session.timeout.ms: 50000, consumer.heartbeat.interval.ms: 300 } }
steps:
  - admin.open: { as: a }
  - admin.alter_group_settings:
      on: a
      groups:
        - { group: first, settings: { consumer.heartbeat.interval.ms: 400 } }
        - { group: second, settings: { consumer.session.timeout.ms: 55000 } }
  - admin.describe_group_settings:
      { on: a, groups: [second, first], names: [consumer.session.timeout.ms, consumer.heartbeat.interval.ms] }
  - admin.alter_group_settings: { on: a, groups: { group: first, settings: { consumer.session.timeout.ms: 1 } } }
    expect: { fails: invalid_argument }
