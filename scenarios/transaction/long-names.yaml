# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A topic, a group and a transactional ID work whose names are over 127 bytes long
edition: 2
topics:
  &topic topic-whose-name-is-so-long-that-its-length-takes-two-bytes-in-the-compact-encoding-of-the-newer-versions-of-each-request:
    {}
steps:
  - producer.open:
      as: p
      transactional_id: producer-whose-name-is-so-long-that-its-length-takes-two-bytes-in-the-compact-encoding-of-the-newer-versions-of-each-request
  - transaction.begin: { on: p }
  - producer.send: { on: p, as: s, topic: *topic }
  - transaction.commit: { on: p }
  - consumer.open:
      as: c
      topics: *topic
      group: group-whose-name-is-so-long-that-its-length-takes-two-bytes-in-the-compact-encoding-of-the-newer-versions-of-each-request
  - receive: { on: c, records: s, commit: true }
