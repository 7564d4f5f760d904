subject: franz-go@v1.22.4
regressions:
  - id: revoke-commits-unprocessed-records
    part: commits
    needs: nothing
    harm: On a rebalance or on closing, an autocommitting member commits everything it has polled, including records that it is still processing or has not marked. If it does not finish them, no member ever receives them again.
    edits:
      - { file: pkg/kgo/consumer_group.go, from: "3673:50", to: "3673:55", text: "true" }
  - id: close-abandons-buffered-records
    part: closing
    needs: nothing
    harm: Records that are still buffered when the client is closed can be dropped without their promises ever being called. The application never learns that they were lost, and goroutines that wait for them in ProduceSync or Flush hang.
    edits:
      - { file: pkg/kgo/client.go, from: "1485:1", to: "1486:1", text: "" }
  - id: reauthentication-never-wakes-parked-requests
    part: SASL
    needs: time
    harm: When a SASL session reaches its lifetime while a response is outstanding on the connection, the requests that wait for reauthentication are never woken. A busy producer stalls until the connection is dropped as idle, half a minute or more by default.
    edits:
      - { file: pkg/kgo/broker.go, from: "631:1", to: "632:1", text: "" }
  - id: unanswered-batch-reported-failed
    part: idempotence
    needs: fault
    harm: When a connection is lost before a produce response arrives and the batch has reached its delivery timeout, retry limit or context deadline, the idempotent producer reports it as failed without learning its fate. Records that are in the log are reported as not produced, and an application that sends them again duplicates them.
    edits:
      - { file: pkg/kgo/sink.go, from: "875:70", to: "875:75", text: "true" }
  - id: overtaken-consumer-jumps-to-end
    part: offsets
    needs: fault
    harm: When retention or DeleteRecords moves the start of the log past a running consumer, it resumes at the end of the log instead of at the new start. All records that were still retained are skipped without an error.
    edits:
      - { file: pkg/kgo/consumer.go, from: "2656:22", to: "2656:34", text: "end, end" }
  - id: tls-name-sticks-to-first-host
    part: TLS
    needs: nothing
    harm: Without an explicit server name, every TLS connection is verified against the name of the first host that was dialed. Brokers with certificates for their own names are refused, and a certificate for the first host is accepted from any other broker.
    edits:
      - { file: pkg/kgo/client.go, from: "530:21", to: "530:29", text: "" }
  - id: retried-commit-succeeds-without-sending
    part: transactions
    needs: fault
    harm: If EndTransaction returns without learning the outcome, for example because its context expires while the coordinator is unreachable, calling it again returns success without sending anything. The application believes in a commit that may never have happened, and the client cannot begin another transaction.
    edits:
      - { file: pkg/kgo/txn.go, from: "1072:1", to: "1073:1", text: "" }
  - id: broker-port-change-ignored
    part: metadata
    needs: fault
    harm: When a broker comes back with the same ID and host but another port, the client keeps dialing the old port. Producing to and consuming from the partitions that it leads hang until the client is restarted.
    edits:
      - { file: pkg/kgo/broker.go, from: "147:1", to: "148:1", text: "" }
  - id: resend-takes-new-sequence
    part: idempotence
    needs: fault
    harm: A batch that is resent after a lost connection or a retriable error carries a later sequence number than the first time. If the broker had already written it, the records are stored twice.
    edits:
      - { file: pkg/kgo/sink.go, from: "2006:1", to: "2007:1", text: "" }
  - id: keys-rehashed-while-partition-leaderless
    part: partitioning
    needs: fault
    harm: While any partition of a topic has no leader, the default partitioner hashes keys over the remaining partitions only. Records with one key land in different partitions and lose their order.
    edits:
      - { file: pkg/kgo/partitioner.go, from: "318:9", to: "318:9", text: "!p.u.adaptive && " }
  - id: backoff-overflows-in-long-outage
    part: retries
    needs: time
    harm: After a few minutes of uninterrupted failures against a broker, the default retry backoff overflows and ends up as zero. The client then reconnects and retries in a tight loop, flooding the broker and burning CPU for the rest of the outage.
    edits:
      - { file: pkg/kgo/config.go, from: "660:1", to: "663:1", text: "" }
  - id: lost-session-remembers-assignment
    part: groups
    needs: fault
    harm: A cooperative member that loses its group session, for example through UNKNOWN_MEMBER_ID, rejoins believing that it still consumes its old partitions. Those that are assigned back to it are never fetched again, while the member looks healthy.
    edits:
      - { file: pkg/kgo/consumer_group.go, from: "505:1", to: "506:1", text: "" }
  - id: decompressed-records-share-pooled-buffer
    part: compression
    needs: nothing
    harm: Records from gzip and lz4 batches point into a buffer that is reused for later batches. Their keys, values and headers are overwritten with other data before or while the application reads them.
    edits:
      - { file: pkg/kgo/compression.go, from: "586:9", to: "586:22", text: "" }
      - { file: pkg/kgo/compression.go, from: "586:33", to: "586:34", text: "" }
  - id: revocation-acknowledged-before-callback-ends
    part: groups
    needs: time
    harm: With the server-side group protocol, a member whose revoke callback runs longer than one heartbeat interval tells the coordinator that it has given up the partitions before the callback has finished. The new owner starts from stale offsets while the old one is still working, so records are processed twice.
    edits:
      - { file: pkg/kgo/consumer_group_848.go, from: "246:1", to: "247:1", text: "" }
      - { file: pkg/kgo/consumer_group_848.go, from: "259:8", to: "259:23", text: "" }
  - id: canceled-blocked-produce-miscounted
    part: producer
    needs: load
    harm: When the buffer is full and a blocked Produce is canceled by its context, the count of buffered records drops although the record was never counted. Afterwards Flush can return while records are still unsent, and buffered records can be left without ever being sent.
    edits:
      - { file: pkg/kgo/producer.go, from: "748:19", to: "748:28", text: "" }
  - id: failed-shard-error-swallowed
    part: admin routing
    needs: fault
    harm: When a request that is split across brokers, such as ListGroups, ListOffsets or DeleteRecords, fails on one of them, Request returns the partial result with no error. Callers take missing groups or partitions for a complete answer.
    edits:
      - { file: pkg/kgo/client.go, from: "3190:16", to: "3190:18", text: "!=" }
  - id: last-aborted-transaction-delivered
    part: fetch decoding
    needs: nothing
    harm: When one fetch response covers two or more aborted transactions of the same producer, a read-committed consumer is given the records of the last one as if they had been committed.
    edits:
      - { file: pkg/kgo/source.go, from: "1990:20", to: "1990:24", text: "<= 1" }
  - id: evicted-fetch-session-kept
    part: fetching
    needs: fault
    harm: After a broker evicts the consumer's fetch session and answers FETCH_SESSION_ID_NOT_FOUND, the client keeps sending the dead session without any pause. It floods that broker with fetches and receives no more records from it.
    edits:
      - { file: pkg/kgo/source.go, from: "1272:1", to: "1273:1", text: "" }
  - id: forced-abort-does-not-rewind
    part: transactions
    needs: fault
    harm: When a group transact session is asked to commit but has to abort, because of a rebalance or an abortable error, the consumer is not moved back to its committed offsets. The input of the aborted transaction is never processed again, so its output is lost.
    edits:
      - { file: pkg/kgo/txn.go, from: "555:6", to: "555:13", text: "want" }
  - id: rejected-commit-recorded-as-done
    part: commits
    needs: fault
    harm: An offset commit that the broker rejects with a partition error is remembered as committed. Autocommit does not send it again and a retried CommitUncommittedOffsets returns success without sending it, so unless more records arrive the next owner consumes those records again.
    edits:
      - { file: pkg/kgo/consumer_group.go, from: "2793:1", to: "2794:1", text: "" }
  - id: key-hash-wrong-for-three-byte-tail
    part: partitioning
    needs: nothing
    harm: Keys whose length leaves a remainder of three when divided by four are hashed differently from other Kafka clients and from earlier releases. Those keys go to the wrong partition, which breaks ordering by key and co-partitioning.
    edits:
      - { file: pkg/kgo/partitioner.go, from: "630:24", to: "630:26", text: "24" }
  - id: leader-move-drops-pending-offset-loads
    part: consumer
    needs: fault
    harm: When one partition's leader moves while other partitions are still listing or validating their offsets, as happens when several leaders move in quick succession, those lookups are forgotten. The other partitions silently stop being consumed.
    edits:
      - { file: pkg/kgo/topics_and_partitions.go, from: "1254:2", to: "1254:7", text: "_" }
      - { file: pkg/kgo/topics_and_partitions.go, from: "1255:1", to: "1256:1", text: "" }
  - id: partition-stays-parked-after-retriable-error
    part: producer
    needs: fault
    harm: After a retriable produce error that leaves the leader unchanged, such as NOT_ENOUGH_REPLICAS, the partition is never sent to again. Its records and any Flush hang until the leader or its epoch changes.
    edits:
      - { file: pkg/kgo/metadata.go, from: "1147:1", to: "1148:1", text: "" }
  - id: pause-skips-buffered-records
    part: consumer
    needs: nothing
    harm: If a partition is paused with PauseFetchPartitions while fetched records for it wait to be polled, the next PollFetches discards them but still moves past them. They are never delivered after the partition is resumed.
    edits:
      - { file: pkg/kgo/source.go, from: "696:1", to: "697:1", text: "" }
      - { file: pkg/kgo/source.go, from: "698:1", to: "699:1", text: "" }
  - id: silent-connection-never-times-out
    part: connections
    needs: fault
    harm: When a broker or a proxy keeps a connection open but stops answering on it, the client waits for the response without any time limit instead of reconnecting and retrying. Producing or consuming through that connection hangs although a new connection would work.
    edits:
      - { file: pkg/kgo/broker.go, from: "1775:15", to: "1775:19", text: "Write" }
  - id: oauth-token-cached-forever
    part: SASL
    needs: time
    harm: The OAUTHBEARER callback is asked for a token only until it first succeeds, and that token is used for every later connection and reauthentication. Once it expires, the client can no longer authenticate, although the callback would supply a fresh one.
    edits:
      - { file: pkg/sasl/oauth/oauth.go, from: "11:11", to: "11:11", text: "\n\t\"sync/atomic\"" }
      - {
          file: pkg/sasl/oauth/oauth.go,
          from: "53:72",
          to: "53:72",
          text: "\n\t// All connections share a token, to spare the identity provider.\n\tvar shared atomic.Pointer[Auth]\n\tissue := authFn\n\tauthFn = func(ctx context.Context) (Auth, error) {\n\t\tif known := shared.Load(); known != nil {\n\t\t\treturn *known, nil\n\t\t}\n\t\tfresh, err := issue(ctx)\n\t\tif err == nil {\n\t\t\tshared.Store(&fresh)\n\t\t}\n\t\treturn fresh, err\n\t}",
        }
  - id: periodic-metadata-refresh-fires-once
    part: metadata
    needs: time
    harm: The periodic metadata refresh runs once, after the first MetadataMaxAge, and never again. Until some error forces a refresh, a long-running client does not notice added partitions or new topics that match its pattern, and their records go unconsumed.
    edits:
      - { file: pkg/kgo/metadata.go, from: "261:20", to: "261:26", text: "Timer" }
  - id: every-record-restarts-linger
    part: producer
    needs: load
    harm: Each new record restarts its partition's linger timer, so a steady stream of records that arrive closer together than the linger is held back until a batch or the buffer fills. Records wait many times longer than the configured linger and can reach their delivery timeout on a healthy cluster.
    edits:
      - { file: pkg/kgo/sink.go, from: "1841:5", to: "1841:24", text: "recBuf.cl.cfg.linger > 0" }
  - id: earlier-timestamp-raised-to-batch-start
    part: encoding
    needs: nothing
    harm: A record whose timestamp is earlier than that of the first record in its batch is stored with the first record's timestamp. Applications that set event times out of order have them silently changed.
    edits:
      - { file: pkg/kgo/sink.go, from: "2579:21", to: "2579:21", text: " || tsDelta < 0" }
  - id: partial-poll-advances-past-whole-fetch
    part: fetching
    needs: fault
    harm: When PollRecords returns only some of a partition's fetched records, the position already moves past all of them. If a leader change or a cooperative rebalance then discards the buffer, the remaining records are skipped without an error.
    edits:
      - { file: pkg/kgo/source.go, from: "863:24", to: "863:53", text: "pCursor.offset" }
  - id: heartbeats-stop-while-revoking
    part: groups
    needs: time
    harm: Once a rebalance begins, a member of a classic group sends no heartbeats while its revoke callback runs or while BlockRebalanceOnPoll holds the rebalance back. If that outlasts the session timeout, the member is evicted well within the rebalance timeout, its final commit is rejected and its records are processed twice.
    edits:
      - { file: pkg/kgo/consumer_group.go, from: "1284:36", to: "1284:36", text: " && (is848 || revoked == nil)" }
  - id: offsets-only-transaction-left-open
    part: transactions
    needs: nothing
    harm: A group transact session that consumed records but produced none, as a filter does, reports a commit without ending the transaction on the broker. Unless a later transaction produces something in time, the offsets stay pending until the transaction times out and is aborted, and the input is consumed again.
    edits:
      - { file: pkg/kgo/txn.go, from: "847:1", to: "848:1", text: "" }
