subject: platformatic@1.35.0
regressions:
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
