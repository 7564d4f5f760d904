# yaml-language-server: $schema=../../schemas/qualification.json
schema: 2
title: An hour of exploring, in four parts, for every night
release: false
cells:
  # The seed can stay, as each night goes on from what the last one tried.
  - { kafka: "4.4", explore: { seed: 1, budget: 15m, parts: 4 } }
