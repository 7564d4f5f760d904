# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
edition: 2
title: A broker's settings are described as it has them
steps:
  - admin.open: { as: a }
  - admin.describe_broker_settings:
      { on: a, brokers: 1, names: [broker.id, auto.create.topics.enable, log.cleaner.backoff.ms] }
