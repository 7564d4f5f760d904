# yaml-language-server: $schema=../../schemas/pack.json
schema: 1
title: Everything for one broker, without faults
include: all
# The scenarios of `security` each need a mode of their own, and those of ACLs need SASL and an authorizer.
exclude: [security/**, admin/acls-*, failover/**, policy/**, network/**, adversary/**, cluster/**, address/**]
