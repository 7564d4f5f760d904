# yaml-language-server: $schema=../../schemas/pack.json
schema: 1
title: Clusters that change, and the addresses by which they are found
scenarios: [cluster/**, address/**]
# Not every machine has IPv6 on its loopback interface.
exclude: address/host.ipv6
