subject: platformatic@1.35.0
regressions:
  - id: unknown-member-id-kept
    part: groups
    needs: fault
    harm: "A consumer that the coordinator has evicted keeps trying to join with its old member id. It floods the broker with JoinGroup requests and never gets back into the group."
    edits:
      - { file: dist/clients/consumer/consumer.js, from: "1334:9", to: "1337:14", text: "" }
  - id: tls-verification-off-unless-asked
    part: tls
    needs: nothing
    harm: "Unless the user sets rejectUnauthorized explicitly, the broker's certificate is not verified. The client sends credentials and data to a server with an untrusted certificate or the wrong name."
    edits:
      - {
          file: dist/network/connection.js,
          from: "152:95",
          to: "152:95",
          text: ", rejectUnauthorized: Boolean(this.#options.tls.rejectUnauthorized)",
        }
  - id: reauthentication-does-not-wake-waiters
    part: sasl
    needs: time
    harm: "On a broker that limits SASL session lifetimes, an operation that starts while its connection is re-authenticating is never resumed. It fails with a timeout some seconds later and the healthy connection is torn down."
    edits:
      - { file: dist/network/connection.js, from: "449:1", to: "452:1", text: "" }
  - id: fenced-fetch-keeps-leader-epoch
    part: fetching
    needs: fault
    harm: "After a leader election raises a partition's epoch, a running consumer retries its fetch with the same outdated epoch. The retries run out and the stream is destroyed instead of carrying on."
    edits:
      - { file: dist/clients/consumer/consumer.js, from: "464:1", to: "465:1", text: "" }
  - id: hash-scratch-buffer-not-cleared
    part: partitioning
    needs: nothing
    harm: "The hash of a key depends on bytes left over from earlier keys of other lengths. Messages with the same key land on different partitions, which breaks their order."
    edits:
      - { file: dist/protocol/murmur2.js, from: "43:1", to: "44:1", text: "" }
  - id: transactional-offset-one-short
    part: transactions
    needs: nothing
    harm: "An offset added to a transaction points at the processed message rather than the one after it. After a restart or a rebalance, the last message of each partition is processed again, which breaks exactly-once pipelines."
    edits:
      - { file: dist/clients/producer/producer.js, from: "474:76", to: "474:81", text: "" }
  - id: leader-move-keeps-cached-metadata
    part: producer
    needs: fault
    harm: "When a partition's leader moves, a send that the old leader refuses is retried against that same broker. It fails after its retries, or never ends if the producer is idempotent."
    edits:
      - { file: dist/clients/producer/producer.js, from: "762:1", to: "763:1", text: "" }
  - id: retry-counter-never-grows
    part: retries
    needs: fault
    harm: "The limit on retries is never reached. While a broker stays down or keeps returning a retriable error, calls neither resolve nor reject and requests are repeated without end."
    edits:
      - { file: dist/clients/base/base.js, from: "258:90", to: "258:94", text: "++" }
  - id: end-transaction-error-falls-through
    part: transactions
    needs: fault
    harm: "When the coordinator answers a commit with an error, or the connection drops during it, the commit still resolves. The application believes its records are committed although read-committed consumers may never see them."
    edits:
      - { file: dist/clients/producer/producer.js, from: "512:1", to: "514:1", text: "" }
  - id: compressed-length-assumes-first-batch
    part: compression
    needs: nothing
    harm: "Only the first compressed batch of a partition in a fetch response is measured correctly. A consumer that receives several at once, as when it catches up on a compressed topic, fails to decode them and gets no further."
    edits:
      - { file: dist/protocol/records.js, from: "145:46", to: "145:64", text: "" }
  - id: concurrent-topic-creations-merged
    part: admin
    needs: nothing
    harm: "When calls that create different topics overlap on one admin client, only the first is sent. The others resolve with its result although their topics were never created."
    edits:
      - { file: dist/clients/admin/admin.js, from: "444:49", to: "444:77", text: "" }
  - id: no-final-commit-on-stream-close
    part: commits
    needs: nothing
    harm: "With autocommit on an interval, closing a stream does not commit what was consumed since the last tick. The next consumer of the group receives those messages again after a clean shutdown."
    edits:
      - { file: dist/clients/consumer/messages-stream.js, from: "227:1", to: "232:1", text: "" }
  - id: failed-send-crashes-process
    part: producer
    needs: fault
    harm: "When a produce request finally fails, the process dies of an uncaught TypeError instead of the send being rejected with the broker's error."
    edits:
      - { file: dist/clients/producer/producer.js, from: "704:74", to: "704:75", text: "" }
  - id: consumer-ignores-backpressure
    part: consumer
    needs: load
    harm: "A consumer that iterates more slowly than the broker delivers keeps fetching anyway. A large backlog is pulled into memory without bound, and autocommit runs far ahead of what was processed."
    edits:
      - { file: dist/clients/consumer/messages-stream.js, from: "530:29", to: "530:39", text: "" }
  - id: scram-server-signature-only-present
    part: sasl
    needs: fault
    harm: "During SCRAM authentication the client accepts any server signature. A server that does not know the password can pose as the broker and receive the application's data."
    edits:
      - { file: dist/protocol/sasl/scram-sha.js, from: "126:26", to: "126:26", text: "!" }
      - { file: dist/protocol/sasl/scram-sha.js, from: "126:36", to: "126:75", text: "" }
  - id: inflight-requests-survive-disconnect
    part: connections
    needs: fault
    harm: "Requests that are in flight when a connection drops are not failed or retried. Sends, fetches and commits stall for the whole request timeout and then end in an error that is not retried."
    edits:
      - { file: dist/network/connection.js, from: "552:1", to: "555:1", text: "" }
  - id: sequence-advances-on-every-attempt
    part: idempotence
    needs: fault
    harm: "An idempotent producer gives each retry of a batch new sequence numbers. A batch whose acknowledgement was lost is written twice, and one that was refused with a retriable error leaves a gap that makes later sends fail."
    edits:
      - { file: dist/protocol/records.js, from: "82:43", to: "82:57", text: "postIncrement" }
      - { file: dist/protocol/records.js, from: "82:108", to: "82:108", text: " messages.length," }
      - { file: dist/clients/producer/producer.js, from: "711:1", to: "713:1", text: "" }
  - id: offset-fetch-group-error-ignored
    part: offsets
    needs: fault
    harm: "When the coordinator answers the request for committed offsets with a group-level error, for example while it is loading, the consumer takes it that nothing was committed. It starts from the fallback position and skips or replays messages."
    edits:
      - { file: dist/apis/consumer/offset-fetch-v9.js, from: "70:1", to: "73:1", text: "" }
  - id: stream-remainder-not-flushed
    part: producer stream
    needs: load
    harm: "Messages written to a producer stream while an earlier batch is in flight can be left in the buffer when they do not fill a batch. They are not sent until something else is written, and ending the stream at that moment hangs."
    edits:
      - { file: dist/clients/producer/producer-stream.js, from: "151:1", to: "154:1", text: "" }
  - id: topic-age-taken-from-whole-cache
    part: metadata
    needs: time
    harm: "Refreshing one topic's metadata makes every cached topic look fresh. A client that works with several topics can keep an outdated view of some of them indefinitely, so partitions added to those are never used or reported."
    edits:
      - { file: dist/clients/base/base.js, from: "376:39", to: "376:52", text: "this.#metadata" }
  - id: closed-connection-stays-in-pool
    part: connections
    needs: fault
    harm: "When a broker closes a connection cleanly, as on a restart or an idle timeout, the dead connection stays in the pool. Every later operation for that broker hangs for ever."
    edits:
      - { file: dist/network/connection-pool.js, from: "141:1", to: "142:1", text: "" }
  - id: close-does-not-cancel-retries
    part: closing
    needs: fault
    harm: "Closing a client while an operation is waiting to be retried does not cancel that operation. With an idempotent producer or unlimited retries, the pending call never settles and the process never exits."
    edits:
      - { file: dist/clients/base/base.js, from: "260:1", to: "261:1", text: "" }
  - id: new-protocol-heartbeat-not-rescheduled
    part: groups
    needs: fault
    harm: "With the consumer group protocol, a heartbeat that fails even after its retries, as in a coordinator outage of a few seconds, is the last one sent. The member is then evicted, its commits fail and it keeps reading partitions that now belong to others."
    edits:
      - { file: dist/clients/consumer/consumer.js, from: "772:1", to: "775:1", text: "" }
  - id: first-aborted-batch-delivered
    part: fetching
    needs: nothing
    harm: "A read-committed consumer is handed the first batch of an aborted transaction as if it had been committed."
    edits:
      - { file: dist/clients/consumer/consumer.js, from: "1318:81", to: "1318:82", text: "" }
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
