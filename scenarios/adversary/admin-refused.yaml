# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A change that a broker refuses for not being the controller is made again or fails, and is never reported without being made
edition: 2
topics: { first: { absent: true }, second: { absent: true }, doomed: {} }
steps:
  - admin.open: { as: a }
  - adversary.arm: { as: creation, api: CreateTopics, fault: error, code: 41 }
  - admin.create_topics: { on: a, topics: { topic: first } }
    expect: { may_fail: any }
  - adversary.release: { fault: creation }
  - adversary.arm: { as: deletion, api: DeleteTopics, fault: error, code: 41 }
  - admin.delete_topics: { on: a, topics: doomed }
    expect: { may_fail: any }
  - adversary.release: { fault: deletion }
  - admin.create_topics: { on: a, topics: { topic: second } }
