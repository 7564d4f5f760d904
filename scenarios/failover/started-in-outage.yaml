# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A producer and a member that start while a broker is down use that broker once it is back
edition: 2
topics: { t: { placement: [3, 1] } }
steps:
  - broker.stop: { as: outage, node: 3 }
  # A heartbeat that meets the move can make a member start afresh, which would hide what it had left out.
  - consumer.open: { as: c, topics: t, heartbeat_interval: 10s }
    expect: { may_fail_first: any, may_report: any }
  - producer.open: { as: p, idempotent: true }
    expect: { may_fail_first: any }
  - producer.send: { on: p, as: during, topic: t }
    expect: { may_fail_first: any }
  - receive: { on: c, records: during, commit: true }
    expect: { may_fail_first: any }
  - broker.start: { fault: outage }
  # After a mere election, a consumer could go on fetching from the old leader, as a follower.
  - broker.move: { role: leader, topic: t, by: reassignment, to: 3 }
  - producer.send: { on: p, as: after, topic: t }
    expect: { may_fail_first: any, if_promised: { producer.retries_by_itself: {} } }
  - receive: { on: c, records: after }
