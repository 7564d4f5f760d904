subject: franz-go@v1.22.4
regressions:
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
