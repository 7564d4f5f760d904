# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A handle whose connection closes in the middle of a reply reads the replies on its next connection correctly
edition: 2
variants:
  handle:
    producer:
      open: producer.open
      call: producer.send
      args: { as: s, topic: t }
    admin:
      open: admin.open
      call: admin.describe_topics
      args: { topics: t }
topics: { t: {} }
steps:
  - adversary.arm: { as: f, api: [Metadata, DescribeTopicPartitions], fault: partial_frame }
  - $open: { as: h, request_timeout: 3s }
    expect: { may_fail_first: any }
  - $call: { on: h, $args }
    expect: { may_fail_first: any }
  - adversary.release: { fault: f }
