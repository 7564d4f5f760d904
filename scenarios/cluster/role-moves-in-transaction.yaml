# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A transaction commits whole when its leader or its coordinator moves in the middle of it
edition: 2
variants:
  role: [leader, transaction_coordinator]
topics: { t: {} }
steps:
  - producer.open: { as: p, transactional_id: tx }
  - transaction.begin: { on: p }
  - producer.send: { on: p, as: before, topic: t, partition: 0 }
  - broker.move: { role: $role, topic: t, transactional_id: tx }
  - producer.send: { on: p, as: after, topic: t, partition: 0 }
  - transaction.commit: { on: p }
  - transaction.begin: { on: p }
  - producer.send: { on: p, as: next, topic: t }
  - transaction.commit: { on: p }
