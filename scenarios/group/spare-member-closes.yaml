# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A member that has been given no partition leaves its group as it closes
edition: 2
variants:
  protocol:
    cooperative: { options: { cooperative: true } }
    kip848: { options: { protocol: kip848 } }
# In other styles a member may unsubscribe before it closes.
style: 1
topics: { t: {} }
steps:
  - consumer.open: { as: busy, topics: t, $options }
  - group.settle: { on: busy }
  - consumer.open: { as: spare, topics: t, $options }
  - group.settle: { on: [busy, spare] }
  - close: { on: spare }
