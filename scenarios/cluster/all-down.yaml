# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A client waits calmly while every broker refuses connections, and goes on once they are back, unless it has given up with an error
edition: 2
variants:
  member:
    classic: { options: { session_timeout: 10s } }
    kip848: { options: { protocol: kip848 } }
    # No heartbeat is due when the brokers die, so the fetches are the first to notice, as they are with a client's defaults.
    rare-heartbeats: { options: { session_timeout: 30s, heartbeat_interval: 10s } }
proves: CLIENT-104
# Each broker leads a partition, so that the consumer has a fetch waiting at each when they die.
topics: { t: { partitions: 3 } }
steps:
  - consumer.open: { as: c, topics: t, fetch_max_wait: 1s, $options }
    expect: { may_report: any }
  - producer.open: { as: p, idempotent: true }
  - producer.send: { on: p, as: before, topic: t }
  - receive: { on: c, records: before, commit: true }
  - broker.stop: { as: outage, nodes: [1, 2, 3], how: kill }
  - producer.send: { on: p, as: during, topic: t, wait: false, within: 90s }
    expect: { may_fail: any }
  # The brokers are kept down for long enough to see what the client does with nobody to talk to.
  - rest: { for: 8s }
  - broker.start: { fault: outage }
  - await: { operation: during, within: 90s }
  - producer.send: { on: p, as: after, topic: t, within: 60s }
    expect: { may_fail_first: any }
  - receive: { on: c, records: after, also: during, or_fatal: true, within: 60s }
  - consumer.open: { as: fresh, group: other, topics: t, $options }
  - receive: { on: fresh, records: [before, after], also: during }
