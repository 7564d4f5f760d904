subject: kafkajs@2.2.4
regressions:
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
