schema: 1
id: kafkajs
package:
  ecosystem: npm
  name: kafkajs
  version: 2.2.4
  sha256: c814f61afbb2b42e314a5e17780475e6a15aa47bbd33b126b81123e69b02a6f6
command: [node, dist/adapter.js]
capabilities:
  - client.ready
  - threads
  - tls
  - sasl.plain
  - sasl.scram
  - codec.gzip
  - producer
  - producer.acks
  - producer.idempotent
  - producer.timestamps
  - producer.null_headers
  - transactions
  - transactions.offsets
  - consumer.seek
  - consumer.pause
  - consumer.commit_position
  - group.classic
  - group.pattern
  - group.auto_commit
  - admin
  - admin.describe_cluster
  - admin.create_topics
  - admin.create_topics.validate
  - admin.add_partitions
  - admin.add_partitions.validate
  - admin.delete_topics
  - admin.describe_topics
  - admin.list_topics
  - admin.list_offsets
  - admin.delete_records
  - admin.describe_settings
  - admin.alter_settings
  - admin.alter_settings.validate
  - admin.list_groups
  - admin.describe_groups
  - admin.delete_groups
  - admin.list_group_offsets
  - admin.alter_group_offsets
  - option.request_timeout
  - option.metadata_max_age
  - option.retries
  - option.max_in_flight
  - option.transaction_timeout
  - option.fetch_max_bytes
  - option.partition_max_bytes
  - producer.murmur2
  - { name: producer.repeated_headers, versions: ">=2.0.0" }
known_failures:
  - scenario: producer/headers.null
    contract: CLIENT-001
    versions: 2.2.4
    reason: A null header value throws a TypeError while the record's size is worked out.
  - scenario: producer/partial-failure.idempotent
    contract: PROD-003
    versions: 2.2.4
    reason: >-
      When one partition of a request is refused, the sequence numbers of all its partitions are rolled back. The
      broker takes the next record for a duplicate: it is acknowledged, and never stored.
  - scenario: producer/partitions-added
    contract: PROD-003
    versions: 2.2.4
    reason: A record for a partition that the cached metadata lacks is dropped, and its send succeeds.
  - scenario: producer/pipelined-sends.idempotent
    contract: PROD-011
    versions: 2.2.4
    intermittent: true
    reason: Sends that overlap get their sequence numbers behind a lock that isn't fair, so a later one can overtake.
  - scenario: consumer/headers.classic.reserved-keys
    contract: CLIENT-001
    versions: 2.2.4
    reason: >-
      Headers are gathered in a plain object, so one named `constructor` is delivered with the function Object as a
      second value, which is no bytes.
  - scenario: consumer/interleaved-transactions.classic.reversed.both-abort
    contract: CONS-103
    versions: 2.2.4
    reason: Aborted transactions are taken to be listed by first offset. When they aren't, aborted records are delivered.
  - scenario: group/different-subscriptions.classic
    contract: CONS-006
    versions: 2.2.4
    reason: The leader assigns only its own topics, and to members that never subscribed to them, so partitions go unread.
  - scenario: [admin/delete-records-first, admin/overlapping-changes.delete-records]
    contract: CLIENT-001
    versions: 2.2.4
    reason: deleteTopicRecords looks for leaders before it loads metadata, so it fails on a topic that is new to the handle.
  - scenario: admin/missing-partition.alter-offsets
    contract: ADMIN-019
    versions: 2.2.4
    reason: setOffsets drops the offset of a partition that doesn't exist, and succeeds.
  - scenario: admin/topic-deleted-elsewhere
    contract: CLIENT-001
    versions: 2.2.4
    reason: >-
      A handle refreshes the metadata of every topic that it has used, so once another deletes one of them, calls on
      other topics fail too.
