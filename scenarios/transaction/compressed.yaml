# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A compressed batch is still part of its transaction, to its writer and to its reader
edition: 2
topics: { t: {} }
steps:
  - producer.open: { as: p, transactional_id: tx, compression: gzip }
  - transaction.begin: { on: p }
  - producer.send: { on: p, as: aborted, topic: t, value: { size: 8KiB, fill: text }, count: 2 }
  - transaction.abort: { on: p }
  - transaction.begin: { on: p }
  - producer.send: { on: p, as: committed, topic: t, value: { size: 8KiB, fill: text }, count: 2 }
  - transaction.commit: { on: p }
  - consumer.open: { as: c, topics: t, isolation: read_committed }
  - receive: { on: c, records: committed }
