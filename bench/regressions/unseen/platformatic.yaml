subject: platformatic@1.35.0
regressions:
  - id: one-response-per-socket-read
    part: connections
    needs: load
    harm: "When several responses arrive in one read from the socket, only the first is handled and the rest wait for more data. After a burst of concurrent calls, the last ones stall and fail with a timeout although the broker answered them."
    edits:
      - { file: dist/network/connection.js, from: "466:9", to: "466:14", text: "if" }
      - { file: dist/network/connection.js, from: "472:17", to: "472:22", text: "return" }
  - id: credential-provider-asked-once
    part: sasl
    needs: time
    harm: "A function that provides the SASL token or password is called only once, and its first answer is reused for every later authentication. Once that token expires or the password is rotated, the client can neither re-authenticate nor reconnect."
    edits:
      - { file: dist/protocol/sasl/utils.js, from: "3:1", to: "3:1", text: "const provided = new WeakMap();\n" }
      - {
          file: dist/protocol/sasl/utils.js,
          from: "16:28",
          to: "16:28",
          text: "provided.get(credentialOrProvider) ?? ",
        }
      - {
          file: dist/protocol/sasl/utils.js,
          from: "17:1",
          to: "17:1",
          text: "        provided.set(credentialOrProvider, credential);\n",
        }
  - id: discovered-brokers-never-asked
    part: metadata
    needs: fault
    harm: "The client refreshes its metadata only through the bootstrap brokers, never through the others it has discovered. When the bootstrap broker goes down, sends and streams fail within seconds even though their partitions are led by healthy brokers."
    edits:
      - { file: dist/clients/base/base.js, from: "333:28", to: "333:28", text: "?.brokers.length" }
  - id: partly-failed-send-resolves
    part: producer
    needs: fault
    harm: "A send whose messages go to several brokers resolves as long as one of those brokers accepted its share. The messages for a broker that was down or refused them are lost without any error."
    edits:
      - { file: dist/clients/producer/producer.js, from: "718:26", to: "718:26", text: " && !results.offsets?.length" }
  - id: empty-bytes-written-as-null
    part: encoding
    needs: nothing
    harm: "An empty key, value or header value is written as null. A message with an empty value becomes a tombstone, so consumers see a deletion and a compacted topic drops the key."
    edits:
      - { file: dist/protocol/writer.js, from: "146:13", to: "146:26", text: "!value?.length" }
  - id: join-timeouts-swapped
    part: groups
    needs: fault
    harm: "With the classic group protocol, the session timeout and the rebalance timeout are sent in each other's place. When a consumer crashes, its partitions stay unread for the much longer rebalance timeout instead of the configured session timeout."
    edits:
      - { file: dist/clients/consumer/consumer.js, from: "1021:55", to: "1021:62", text: "rebalance" }
      - { file: dist/clients/consumer/consumer.js, from: "1021:79", to: "1021:88", text: "session" }
  - id: stream-cannot-turn-autocommit-off
    part: commits
    needs: nothing
    harm: "Passing autocommit false to consume is overridden by the consumer's default, so offsets are committed as soon as messages are fetched. Messages that the application never processed or committed are skipped after a restart."
    edits:
      - { file: dist/clients/consumer/consumer.js, from: "173:28", to: "173:31", text: "||=" }
  - id: destroyed-stream-keeps-connections
    part: closing
    needs: nothing
    harm: "A message stream that ends without its close method being called, as when the application breaks out of a for-await loop, keeps its fetch connections open. Closing the consumer does not release them, so sockets leak and the process does not exit."
    edits:
      - {
          file: dist/clients/consumer/messages-stream.js,
          from: "326:1",
          to: "329:1",
          text: "        callback(error);\n",
        }
