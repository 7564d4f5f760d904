# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A key keeps its partition while one partition of the topic has no leader
edition: 2
requires: producer.murmur2
topics: { t: { partitions: 3, replicas: 1 } }
steps:
  - broker.stop: { as: outage, role: leader, topic: t, partition: 1 }
  - producer.open: { as: p, impatient: true }
    expect: { may_fail_first: any }
  - producer.send: { on: p, as: during, topic: t, key: { numbered: key- }, repeat: 8, wait: false }
    expect: { may_fail: any }
  - await: { operation: during, may_pend: true, within: 2s }
  - broker.start: { fault: outage }
  - await: { operation: during, within: 60s }
  - producer.send: { on: p, as: after, topic: t, key: { numbered: key- }, count: 8 }
    expect: { may_fail_first: any }
