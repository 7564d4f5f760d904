# yaml-language-server: $schema=../../schemas/pack.json
schema: 1
title: Clusters that change, and the addresses by which they are found
# The last is the one fault that a cluster with SASL, such as those for the pack `faults`, can't host.
scenarios: [cluster/**, address/**, adversary/handshake.version-refused]
# Not every machine has IPv6 on its loopback interface.
exclude: address/host.ipv6
