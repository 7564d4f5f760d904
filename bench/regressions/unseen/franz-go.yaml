subject: franz-go@v1.22.4
regressions:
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
