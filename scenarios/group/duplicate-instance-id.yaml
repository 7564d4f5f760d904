# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A second member with one instance ID fences the first, which says so
edition: 2
topics: { t: {} }
steps:
  - consumer.open: { as: first, topics: t, instance_id: one }
    expect: { may_report: [fenced, other] }
  - group.settle: { on: first }
  # If the first is polled on, it may join again and fence the second in turn.
  - consumer.open: { as: second, topics: t, instance_id: one }
    expect: { may_report: [fenced, other] }
  - receive: { on: first, error: true }
  - close: { on: first }
    expect: { may_fail: [fenced, other] }
  - close: { on: second }
    expect: { may_fail: [fenced, other] }
