# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: Replies that arrive in one read are all handled, with no later traffic to help
edition: 2
variants:
  calls:
    sends:
      open:
        - producer.open: { as: h }
        - producer.send: { on: h, as: before, topic: t }
      burst: [producer.send: { on: h, as: burst, topic: t, repeat: 4, every: 50ms, wait: false }]
      pending: burst
    questions:
      open:
        - admin.open: { as: h }
        - admin.describe_settings: { on: h, topics: t, names: segment.ms }
      burst:
        - admin.describe_settings: { on: h, as: one, topics: t, names: segment.ms, wait: false }
        - admin.describe_settings: { on: h, as: two, topics: u, names: segment.ms, wait: false }
        - admin.describe_settings: { on: h, as: three, topics: t, names: retention.ms, wait: false }
      pending: [one, two, three]
requires: threads
topics: { t: { settings: { segment.ms: 3600000 } }, u: {} }
steps:
  - $open
  - network.blackhole: { as: hole, direction: broker_to_client }
  - $burst
  - fault.await: { fault: hole }
  # The broker answers meanwhile, and the proxy then hands all of its replies over at once.
  - rest: { for: 700ms }
  - network.heal: { fault: hole }
  # This bound is below the request timeout of every bundled client's defaults.
  - await: { operation: $pending, within: 10s }
