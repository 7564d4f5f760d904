subject: kafkajs@2.2.4
regressions:
  - id: deleted-topic-stays-tracked
    part: admin
    needs: nothing
    harm: "After an admin client deletes a topic whose offsets it had looked up, it keeps asking for that topic's metadata. Its later calls that refresh metadata, such as creating a topic, fail with an unknown topic error."
    edits:
      - { file: src/admin/index.js, from: "266:1", to: "270:1", text: "" }
  - id: offsets-only-transaction-never-ended
    part: transactions
    needs: nothing
    harm: "Committing a transaction that holds offsets but no messages resolves without telling the coordinator. The offsets are not committed, and the transaction stays open until it times out or is merged with the next one."
    edits:
      - { file: src/producer/eosManager/index.js, from: "392:1", to: "393:1", text: "" }
  - id: request-timeout-off-by-default
    part: connections
    needs: fault
    harm: "Unless the user turns it on, the request timeout is not enforced. A request to a broker that stops answering but keeps the connection open hangs for ever."
    edits:
      - { file: src/index.js, from: "60:29", to: "60:33", text: "false" }
  - id: one-response-per-read
    part: connections
    needs: load
    harm: "When several responses arrive in one read, only the first is handled. The others wait for later traffic on that connection, so the last of a burst of concurrent sends time out and are written again."
    edits:
      - { file: src/network/connection.js, from: "499:5", to: "499:10", text: "if" }
  - id: out-of-range-ignores-from-beginning
    part: offsets
    needs: fault
    harm: "When retention or DeleteRecords overtakes a consumer that subscribed from the beginning, it resumes at the end of the log. All messages that were still retained are skipped."
    edits:
      - { file: src/consumer/offsetManager/index.js, from: "142:78", to: "142:85", text: "" }
  - id: tls-server-name-not-sent
    part: tls
    needs: nothing
    harm: "The broker's host name is not sent in the TLS handshake, so clusters that route or choose certificates by SNI cannot be reached."
    edits:
      - { file: src/network/socketFactory.js, from: "13:67", to: "13:68", text: "N" }
  - id: metadata-never-expires
    part: metadata
    needs: time
    harm: "Cached metadata is not refreshed when it reaches its maximum age. Partitions added to a topic are neither produced to nor consumed until an error or a rebalance forces a refresh."
    edits:
      - { file: src/cluster/brokerPool.js, from: "229:1", to: "230:1", text: "" }
  - id: no-fetcher-for-added-broker
    part: fetching
    needs: fault
    harm: "A running consumer starts no fetcher for a broker that joins or returns to the cluster. Partitions whose leadership moves there stop being consumed until the next rebalance, with no error."
    edits:
      - { file: src/consumer/fetchManager.js, from: "44:24", to: "44:27", text: ">" }
  - id: restart-survives-disconnect
    part: closing
    needs: fault
    harm: "A consumer that is disconnected while it waits to restart after a crash restarts anyway. It rejoins the group, goes on calling the handler and keeps the process alive."
    edits:
      - { file: src/consumer/index.js, from: "121:1", to: "122:1", text: "" }
  - id: rejoin-keeps-old-coordinator
    part: groups
    needs: fault
    harm: "When the group's coordinator moves, the consumer keeps trying to rejoin through the old one. It consumes nothing until its retries run out and it crashes."
    edits:
      - { file: src/consumer/consumerGroup.js, from: "167:24", to: "167:24", text: "this.coordinator || " }
  - id: broker-lock-not-awaited
    part: idempotence
    needs: load
    harm: "Concurrent sends of an idempotent producer no longer wait for each other. Batches that overtake one another, as compressed ones of different sizes do, reach the broker out of sequence and are rejected."
    edits:
      - { file: src/producer/eosManager/index.js, from: "354:11", to: "354:17", text: "" }
  - id: closed-connection-keeps-requests-waiting
    part: connections
    needs: fault
    harm: "Requests that are in flight when a broker closes the connection are not failed at once. They stall for the whole request timeout, 30 seconds by default, before they are retried."
    edits:
      - { file: src/network/connection.js, from: "196:1", to: "202:1", text: "" }
  - id: oauth-token-fetched-once
    part: sasl
    needs: time
    harm: "The first OAUTHBEARER token is reused for every later authentication. Once it has expired, new connections and re-authentications are refused until the application is restarted."
    edits:
      - {
          file: src/broker/saslAuthenticator/oauthBearer.js,
          from: "27:38",
          to: "27:38",
          text: "(sasl.token = sasl.token || ",
        }
      - { file: src/broker/saslAuthenticator/oauthBearer.js, from: "27:59", to: "27:59", text: ")" }
  - id: sequence-not-rewound-after-failure
    part: idempotence
    needs: fault
    harm: "An idempotent producer retries a failed batch with new sequence numbers. A batch whose acknowledgement was lost is written twice, and one that was refused leaves a gap that makes later sends fail."
    edits:
      - { file: src/producer/sendMessages.js, from: "106:1", to: "111:1", text: "" }
  - id: abort-marker-does-not-end-filtering
    part: fetching
    needs: nothing
    harm: "A read-committed consumer silently drops committed messages that follow an aborted transaction of the same producer in one fetch response."
    edits:
      - { file: src/consumer/filterAbortedMessages.js, from: "57:1", to: "58:1", text: "" }
  - id: explicit-partition-zero-ignored
    part: partitioning
    needs: nothing
    harm: "A message that is explicitly addressed to partition 0 is partitioned as if it named none, and lands in another partition."
    edits:
      - { file: src/producer/partitioners/legacy/partitioner.js, from: "31:26", to: "31:70", text: "" }
  # The rest were written with the scenarios in view.
  - id: all-acks-sent-as-one
    part: producer
    needs: fault
    harm: "A send that asks for all replicas waits for the leader alone, so it is lost if the leader dies first."
    edits:
      - {
          file: src/producer/sendMessages.js,
          from: "100:1",
          to: "100:20",
          text: "              acks: acks === -1 ? 1 : acks,",
        }
  - id: disconnect-leaves-sockets-open
    part: closing
    needs: nothing
    harm: "The connections to the brokers stay open after a disconnect, and keep the process alive."
    edits:
      - { file: src/cluster/brokerPool.js, from: "118:1", to: "120:1", text: "" }
  - id: offset-resolved-before-handler
    part: consumer
    needs: fault
    harm: "A message whose handler throws is counted as processed and committed, so it never comes again."
    edits:
      - {
          file: src/consumer/runner.js,
          from: "230:1",
          to: "231:31",
          text: "      this.consumerGroup.resolveOffset({ topic, partition, offset: message.offset })\n      try {\n        await this.eachMessage",
        }
  - id: retries-wait-milliseconds
    part: retries
    needs: fault
    harm: "All retries are used up within a fraction of a second, so the shortest outage fails a send."
    edits:
      - { file: src/retry/defaults.js, from: "3:21", to: "3:24", text: "3" }
  - id: tls-host-name-unchecked
    part: tls
    needs: nothing
    harm: "A certificate for any other host is accepted, if its issuer is trusted."
    edits:
      - {
          file: src/network/socketFactory.js,
          from: "13:25",
          to: "13:42",
          text: "{ host, port, checkServerIdentity() {} }, !",
        }
  - id: request-timeout-never-enforced
    part: connections
    needs: fault
    harm: "A request to a broker that stops answering hangs for ever, whatever timeout the user has set."
    edits:
      - { file: src/network/requestQueue/index.js, from: "88:5", to: "88:36", text: "if (false)" }
  - id: seed-brokers-not-rotated
    part: metadata
    needs: fault
    harm: "Only the first bootstrap broker is ever tried. While it is down, the client cannot connect although the others in the list are healthy."
    edits:
      - { file: src/cluster/connectionPoolBuilder.js, from: "93:40", to: "93:42", text: "" }
  - id: stop-does-not-leave-group
    part: closing
    needs: nothing
    harm: "A consumer that stops cleanly does not leave its group. Its partitions are not consumed by anyone until its session times out."
    edits:
      - { file: src/consumer/runner.js, from: "188:1", to: "189:1", text: "" }
  - id: header-size-counted-in-characters
    part: record encoding
    needs: nothing
    harm: "A record with a header value that is a non-ASCII string is encoded with the wrong length, so the broker rejects its whole batch."
    edits:
      - { file: src/protocol/recordBatch/record/v0/index.js, from: "55:23", to: "55:41", text: "" }
      - { file: src/protocol/recordBatch/record/v0/index.js, from: "55:53", to: "55:54", text: ".length" }
  - id: no-heartbeat-between-messages
    part: groups
    needs: time
    harm: "No heartbeats are sent while eachMessage works through a batch. If the batch takes longer than the session timeout, the member is evicted, its commit fails and the same messages are processed again."
    edits:
      - { file: src/consumer/runner.js, from: "255:1", to: "256:1", text: "" }
  - id: retry-resends-to-every-broker
    part: producer
    needs: fault
    harm: "When a send spans several brokers and one of them fails, the retry also goes to those that had already acknowledged. Their messages are written twice, even by an idempotent producer."
    edits:
      - { file: src/producer/sendMessages.js, from: "65:63", to: "65:93", text: "responsePerBroker.has(broker)" }
  - id: takeover-of-open-transaction-not-retried
    part: transactions
    needs: fault
    harm: "A producer that starts while its crashed predecessor's transaction is still open fails with CONCURRENT_TRANSACTIONS instead of waiting for the coordinator to abort it."
    edits:
      - { file: src/producer/eosManager/index.js, from: "16:1", to: "22:1", text: "" }
  - id: retry-uses-cached-leader
    part: producer
    needs: fault
    harm: "After a partition's leader moves, sends are retried against the old leader and fail, until the cached metadata expires up to five minutes later."
    edits:
      - { file: src/producer/sendMessages.js, from: "160:40", to: "160:40", text: "IfNecessary" }
  - id: truncated-last-batch-is-fatal
    part: fetching
    needs: load
    harm: "When a backlog is larger than the fetch size and the response ends in the middle of a batch, the consumer crashes instead of fetching the rest."
    edits:
      - { file: src/protocol/requests/fetch/v4/decodeMessages.js, from: "30:1", to: "36:1", text: "" }
  - id: awaited-size-not-reset-after-large-response
    part: connections
    needs: load
    harm: "After a response that was large enough to arrive in several reads, the connection waits for as many bytes again before it handles the next one. A consumer that has just fetched a backlog stalls on the next smaller response, and its fetches time out."
    edits:
      - { file: src/network/connection.js, from: "518:1", to: "519:1", text: "" }
  - id: scram-iteration-count-ignored
    part: sasl
    needs: nothing
    harm: "The SCRAM proof is always computed with 4096 iterations, whatever the broker asks for. A user whose credential was created with more iterations is refused although the password is right."
    edits:
      - {
          file: src/broker/saslAuthenticator/scram.js,
          from: "266:24",
          to: "266:61",
          text: "this.digestDefinition.minIterations",
        }
  - id: failed-broker-stays-in-send
    part: producer
    needs: fault
    harm: "When a leader dies during a send, every retry still contacts it as well as the new leader. The send is reported as failed although its messages were written, and that of an idempotent producer hangs until the dead broker returns."
    edits:
      - { file: src/producer/sendMessages.js, from: "119:1", to: "120:1", text: "" }
  - id: stuck-behind-large-aborted-transaction
    part: fetching
    needs: load
    harm: "A consumer does not move past a fetch that holds only aborted messages or transaction markers. Behind an aborted transaction that is larger than the fetch size, it fetches the same data for ever and never delivers the committed messages that follow."
    edits:
      - { file: src/consumer/runner.js, from: "423:1", to: "428:1", text: "" }
  - id: no-heartbeat-with-nothing-to-fetch
    part: groups
    needs: time
    harm: "A consumer that has paused all its partitions, or was assigned none, sends no heartbeats and is evicted after the session timeout. A standby member never notices this, so it does not take over when the active one leaves."
    edits:
      - { file: src/consumer/runner.js, from: "371:1", to: "375:1", text: "" }
  - id: progress-not-committed-at-rebalance
    part: commits
    needs: fault
    harm: "When a rebalance interrupts eachMessage in the middle of a batch, the messages that were already handled are not committed before the consumer rejoins. They are all processed a second time, even when another member merely joins or leaves cleanly."
    edits:
      - { file: src/consumer/runner.js, from: "211:1", to: "214:1", text: "" }
  - id: transaction-timeout-not-passed-on
    part: transactions
    needs: time
    harm: "The configured transaction timeout is ignored, and 60 seconds is always used. Transactions that were allowed to run longer are aborted, and one that a crashed producer left open blocks read-committed consumers for a minute although a short timeout was set."
    edits:
      - { file: src/producer/index.js, from: "125:1", to: "126:1", text: "" }
  - id: timestamp-at-offset-zero-gives-log-end
    part: admin
    needs: nothing
    harm: "Looking up offsets by timestamp gives the end of a partition whenever the right answer is offset 0. A replay from a time before the partition's first message skips all its messages."
    edits:
      - { file: src/admin/index.js, from: "388:35", to: "388:36", text: "" }
