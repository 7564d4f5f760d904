# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A call whose connection closes under it fails or is made again, and does not wait for its request timeout
edition: 2
variants:
  call:
    send:
      api: Produce
      open:
        - producer.open: { as: h, request_timeout: 50s }
        - producer.send: { on: h, as: before, topic: t }
      call: producer.send
      args: { as: hit, topic: t }
    commit:
      api: OffsetCommit
      open:
        - broker.write: { as: r, topic: t }
        - consumer.open: { as: h, topics: t, request_timeout: 50s }
          expect: { may_report: any }
        - receive: { on: h, records: r }
      call: consumer.commit
      args: { offsets: { topic: t, partition: 0, offset: 1 } }
    question:
      api: DescribeConfigs
      open: [admin.open: { as: h, request_timeout: 50s }]
      call: admin.describe_settings
      args: { topics: t, names: segment.ms, timeout: 60s }
topics: { t: {} }
steps:
  - $open
  - adversary.arm: { as: f, api: $api, fault: disconnect_before_request }
  - $call: { on: h, within: 20s, $args }
    expect: { may_fail: any }
  - adversary.release: { fault: f }
  - admin.open: { as: fresh }
  - admin.describe_topics: { on: fresh, topics: t }
