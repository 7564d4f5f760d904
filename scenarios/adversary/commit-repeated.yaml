# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A position whose commit went wrong is not taken for committed, and is stored next time though nothing new has come
edition: 2
variants:
  by:
    call:
      options: {}
      first: [&commit { consumer.commit: { on: c, within: 90s }, expect: { may_fail: any } }]
      # A client may still be finding its coordinator, or waiting to connect again.
      again:
        - *commit
        - group.settle: { on: c }
        - { consumer.commit: { on: c, within: 90s }, expect: { may_fail_first: any } }
    interval:
      options: { auto_commit: 200ms }
      first: []
      again: []
  answer:
    refused: { fault: { fault: error, code: 3 } }
    lost: { fault: { fault: disconnect_before_request } }
topics: { t: {} }
steps:
  - consumer.open: { as: c, topics: t, $options }
    expect: { may_report: any }
  - group.settle: { on: c }
  - adversary.arm: { as: f, api: OffsetCommit, $fault }
  - broker.write: { as: r, topic: t, count: 2 }
  - receive: { on: c, records: r }
  - $first
  - adversary.release: { fault: f }
  - $again
  - broker.await: { committed: c }
