# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A consumer whose follower falls behind misses nothing, and takes an offset that the follower lacks for no reason to reset
edition: 2
proves: WIRE-109
topics: { t: { placement: [1, 2] } }
steps:
  - broker.write: { as: before, topic: t, count: 3 }
  - consumer.open: { as: c, topics: t, rack: rack-2 }
    expect: { may_report: any }
  - receive: { on: c, records: before }
  - broker.write: { as: followed, topic: t }
  - receive: { on: c, records: followed }
  - broker.lag: { as: lag, node: 2 }
  # A fetch that the follower had made already may still bring it the first of these.
  - broker.write: { as: unseen, topic: t, repeat: 4 }
  - consumer.seek: { on: c, offsets: { topic: t, partition: 0, offset: 7 } }
  # A client may stay with its follower for as long as the leader said, so it need not deliver anything meanwhile.
  - rest: { for: 2s }
  - broker.catch_up: { fault: lag }
  - broker.write: { as: after, topic: t }
  - receive: { on: c, records: [unseen4, after], also: unseen, within: 60s }
