subject: kafkajs@2.2.4
regressions:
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
