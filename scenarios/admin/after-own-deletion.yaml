# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: An admin handle that deletes a topic which it has used goes on working with others
edition: 2
topics: { gone: {}, t: {}, new: { absent: true } }
steps:
  - admin.open: { as: a }
  - admin.describe_topics: { on: a, topics: gone }
  - admin.list_offsets: { on: a, partitions: { topic: gone, partition: 0 } }
  - admin.delete_topics: { on: a, topics: gone }
  - admin.create_topics: { on: a, topics: { topic: new } }
  - admin.list_offsets: { on: a, partitions: { topic: t, partition: 0 } }
