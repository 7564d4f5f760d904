# yaml-language-server: $schema=../../schemas/pack.json
schema: 1
title: The scenarios that have caught the most for their time, which a qualification runs first
scenarios: [producer/round-trip, consumer/round-trip]
