# yaml-language-server: $schema=../../schemas/pack.json
schema: 1
title: What needs IPv6 on the machine's loopback interface
scenarios: address/host.ipv6
