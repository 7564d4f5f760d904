# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: Admin handles that are opened, used and closed one after another leave nothing behind
edition: 2
topics: { t: {} }
steps:
  - admin.open: { as: a1 }
  - admin.list_topics: { on: a1 }
  - close: { on: a1 }
  - admin.open: { as: a2 }
  - admin.list_topics: { on: a2 }
  - close: { on: a2 }
  - admin.open: { as: a3 }
  - admin.list_topics: { on: a3 }
  - close: { on: a3 }
  - admin.open: { as: a4 }
  - admin.list_topics: { on: a4 }
  - close: { on: a4 }
  - admin.open: { as: a5 }
  - admin.list_topics: { on: a5 }
  - close: { on: a5 }
