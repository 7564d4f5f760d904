# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: The records that a poll left in the client still come after a call that makes it fetch afresh
edition: 2
variants:
  call:
    seek-elsewhere: { calls: [consumer.seek: { on: c, offsets: { topic: t, partition: 1, offset: 0 } }] }
    pause-and-resume:
      calls:
        - consumer.pause: &zero { on: c, partitions: { topic: t, partition: 0 } }
        - consumer.resume: *zero
topics: { t: { partitions: 2 } }
steps:
  - consumer.open: { as: c, topics: t, max_records: 1 }
  - group.settle: { on: c }
  - consumer.hold: { on: c, topic: t, partition: 0, offset: 1 }
  - broker.write: { as: r, topic: t, count: 4 }
  - receive: { on: c, records: [r1, r2] }
  - $calls
  - consumer.release: { on: c }
  - receive: { on: c, records: [r3, r4] }
