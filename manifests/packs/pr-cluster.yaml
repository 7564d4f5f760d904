# yaml-language-server: $schema=../../schemas/pack.json
schema: 1
title: What `pr` runs on three brokers
scenarios:
  # A client must split each of these among the brokers, and join their answers.
  - producer/{several-topics,partial-failure}
  - consumer/{several-partitions,seek-several}.classic
  - group/several-topics
  - transaction/{sets.commit.none,transform.classic.commit}
  - share/several-partitions
  - admin/{describe-cluster,create-topic.wide,list-offsets.latest,delete-records.middle,list-groups,describe-several-groups}
  - admin/{offsets-of-several-groups,delete-groups,describe-broker-settings}
  - adversary/{one-partition-*,reordered,admin-refused}
  - address/one-entry
  - cluster/follower-reads
  # These take turns on a cluster of their own.
  - cluster/{leader-moves.election,coordinator-moves,admin-after-moves,role-moves-in-transaction.transaction_coordinator}
  - failover/{leader-killed,started-in-outage,leaderless-keys,bootstrap-broker-dies}
  - cluster/new-address
