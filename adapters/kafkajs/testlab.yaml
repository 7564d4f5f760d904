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
  - option.request_timeout
  - option.metadata_max_age
  - option.retries
  - option.max_in_flight
  - option.transaction_timeout
  - option.fetch_max_bytes
  - option.partition_max_bytes
  - producer.murmur2
  - { name: producer.repeated_headers, versions: ">=2.0.0" }
