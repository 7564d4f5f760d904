# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: After an unclean election, a consumer past the log's new end goes on or reports it, and a producer claims nothing false
edition: 2
topics: { t: { placement: [1, 2] } }
steps:
  - producer.open: { as: p, idempotent: true }
  - producer.send: { on: p, as: kept, topic: t, count: 2 }
  - consumer.open: { as: c, topics: t }
    expect: { may_report: any }
  - broker.stop: { as: behind, node: 2 }
  - producer.send: { on: p, as: lost, topic: t, count: 10, within: 60s }
    expect: { may_fail_first: any, if_promised: { producer.retries_by_itself: {} } }
  - receive: { on: c, records: [kept, lost], within: 60s }
  - broker.stop: { as: ahead, node: 1 }
  - broker.start: { fault: behind }
  - broker.elect: { topic: t }
  # The new leader has never seen this producer's last sequence numbers.
  - producer.send: { on: p, as: doubtful, topic: t, within: 60s }
    expect: { may_fail: any }
  - broker.write: { as: new, topic: t }
  - receive: { on: c, records: new, also: [kept, doubtful], or_error: true, within: 60s }
  - broker.start: { fault: ahead }
  - consumer.open: { as: fresh, group: other, topics: t }
  - receive: { on: fresh, records: [kept, new], also: doubtful }
