# yaml-language-server: $schema=../../schemas/scenario.json
schema: 2
title: A client keeps to the versions that an old broker offers, and produces, consumes and commits with them
edition: 2
variants:
  like:
    kafka-2-1:
      versions:
        {
          Produce: 7,
          Fetch: 10,
          ListOffsets: 4,
          Metadata: 7,
          OffsetCommit: 6,
          OffsetFetch: 5,
          FindCoordinator: 2,
          JoinGroup: 3,
          SyncGroup: 2,
          Heartbeat: 2,
          LeaveGroup: 2,
          InitProducerId: 1,
          OffsetForLeaderEpoch: 2,
        }
    kafka-2-4:
      versions:
        {
          Produce: 8,
          Fetch: 11,
          ListOffsets: 5,
          Metadata: 9,
          OffsetCommit: 8,
          OffsetFetch: 6,
          FindCoordinator: 3,
          JoinGroup: 6,
          SyncGroup: 4,
          Heartbeat: 4,
          LeaveGroup: 4,
          InitProducerId: 2,
          OffsetForLeaderEpoch: 3,
        }
requires: client.old_brokers
proves: WIRE-110
topics: { t: { partitions: 2 } }
steps:
  - adversary.arm: { as: f, api: ApiVersions, fault: narrow_versions, versions: $versions, times: all }
  - producer.open: { as: p, idempotent: true }
  - producer.send: { on: p, as: s, topic: t, partition: [0, 1], count: 4, key: k }
  - consumer.open: { as: c, topics: t }
  - receive: { on: c, records: s, commit: true }
  - close: { on: c }
  - close: { on: p }
  - adversary.release: { fault: f }
