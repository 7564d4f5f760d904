# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: An admin handle whose connections are closed for being idle works again
edition: 2
topics: { before: { absent: true }, after: { absent: true } }
steps:
  - admin.open: { as: a }
  - admin.create_topics: { on: a, topics: { topic: before } }
  - network.close_idle: { as: idle, after: 1s }
  - fault.await: { fault: idle }
  - rest: { for: 1s }
  - network.heal: { fault: idle }
  - admin.create_topics: { on: a, topics: { topic: after } }
