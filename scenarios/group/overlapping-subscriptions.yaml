# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A leader that reads more topics than another member gives that member none of the extra ones
edition: 2
variants:
  protocol: [classic, kip848]
topics: { shared: { partitions: 2 }, extra: { partitions: 2 } }
steps:
  # The first member of a classic group is its leader.
  - consumer.open: { as: wide, protocol: $protocol, topics: [shared, extra] }
  - group.settle: { on: wide }
  - consumer.open: { as: narrow, protocol: $protocol, topics: shared }
  - group.settle: { on: [wide, narrow], within: 15s }
  - broker.write: { as: in-shared, topic: shared, partition: [0, 1], count: 2 }
  - receive: { on: [wide, narrow], records: in-shared }
  - broker.write: { as: in-extra, topic: extra, partition: [0, 1], count: 2 }
  - receive: { on: wide, records: in-extra }
