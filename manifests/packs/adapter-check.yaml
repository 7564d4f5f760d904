# yaml-language-server: $schema=../../schemas/pack.json
schema: 1
title: What `testlab check` has a new adapter produce and consume
include: self-test
scenarios: [producer/explicit-partitions, producer/binary, concurrency/first-sends.plain, consumer/round-trip.direct]
