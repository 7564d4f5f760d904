# Real bugs of the bundled clients. `npm run results` tries each, and docs/results.md says which are caught.
first:
  - what: Idempotent sends that overlap are acknowledged and lost
    source: changelog 2.0.0
    buggy: kafkajs@1.16.0
    fixed: kafkajs@2.0.0
    scenario: producer/overlapping-sends.idempotent
    contract: PROD-003
  - what: A header that is repeated arrives with its last value only
    source: changelog 2.0.0
    buggy: kafkajs@1.16.0
    fixed: kafkajs@2.0.0
    scenario: consumer/headers.classic.repeated
    contract: CONS-012
  - what: One denied topic makes the first send to an allowed one fail
    source: changelog 2.1.0
    buggy: kafkajs@2.0.2
    fixed: kafkajs@2.1.0
    scenario: policy/denied-topic-spares-others.all
    contract: CLIENT-001
  - what: A send with a null header value throws
    source: issue 1789
    buggy: kafkajs@2.2.4
    fixed: java@4.4.0
    scenario: producer/headers.null
    contract: CLIENT-001
  - what: Read-committed delivers an aborted record when two transactions abort in reverse order
    source: its source
    buggy: kafkajs@2.2.4
    fixed: java@4.4.0
    scenario: consumer/interleaved-transactions.classic.reversed.both-abort
    contract: CONS-103
  - what: The send after one that was stored and given up is acknowledged and lost
    source: its source
    buggy: kafkajs@2.2.4
    fixed: java@4.4.0
    scenario: adversary/produce-given-up.replies-lost.idempotent
    contract: PROD-003
  - what: A null key or value is stored as an empty one
    source: issue 216
    buggy: platformatic@1.22.0
    fixed: platformatic@1.27.0
    scenario: producer/null-and-empty
    contract: PROD-006
  - what: A commit is one short of the consumer's position
    source: PR 196
    buggy: platformatic@1.22.0
    fixed: platformatic@1.27.0
    scenario: group/resume-from-commit.classic
    contract: CONS-102
  - what: The stream dies when a fetch ends in the middle of a batch
    source: PR 125
    buggy: platformatic@1.11.0
    fixed: platformatic@1.16.0
    scenario: consumer/fetch-limits.classic.cut-response
    contract: CLIENT-001
  - what: Asking for a missing partition's offset throws where no caller can catch it
    source: PR 246
    buggy: platformatic@1.27.0
    fixed: platformatic@1.31.0
    scenario: admin/missing-partition.list-offsets
    contract: CLIENT-102
  - what: Commits keep going to a coordinator that is dead
    source: issue 290
    buggy: platformatic@1.35.0
    fixed: platformatic@2.2.3
    scenario: failover/group-coordinator-alone.classic
    contract: FAULT-003
  - what: A header value ends at its first zero byte
    source: issue 1006
    buggy: node-rdkafka@3.6.1
    fixed: java@4.4.0
    scenario: producer/binary
    contract: PROD-006
  - what: Kafka 4 refuses its SCRAM login
    source: librdkafka PR 4895
    buggy: confluent-python@2.3.0
    fixed: confluent-python@2.6.1
    scenario: security/round-trip.scram-sha-256
    contract: CLIENT-101
  - what: A send after close never ends
    source: changelog v1.21.4
    buggy: franz-go@v1.21.3
    fixed: franz-go@v1.21.4
    scenario: lifecycle/send-after-close
    contract: LIFE-102
  - what: A transaction commits although one of its sends failed
    source: KAFKA-9279
    buggy: java@3.1.2
    fixed: java@3.2.0
    scenario: transaction/failed-send.broker
    contract: TXN-101
further:
  - what: A consumer stops for good when a retriable error outlasts its retries
    source: changelog 2.0.0
    buggy: kafkajs@1.16.0
    fixed: kafkajs@2.0.0
    scenario: adversary/consumer-long-election
    contract: CONS-001
  - what: A member that gets no partition leaves its group
    source: changelog 2.0.1
    buggy: kafkajs@2.0.0
    fixed: kafkajs@2.0.2
    scenario: group/more-members-than-partitions.classic
    contract: CONS-005
  - what: A seek of several partitions of one topic doesn't move them all
    source: changelog 2.0.2
    buggy: kafkajs@2.0.0
    fixed: kafkajs@2.0.2
    scenario: consumer/seek-several.classic
    contract: CONS-001
  - what: A transaction with nothing in it can't be ended
    source: changelog 2.1.0
    buggy: kafkajs@2.0.2
    fixed: kafkajs@2.1.0
    scenario: transaction/empty.commit
    contract: TXN-001
  - what: A SASL/PLAIN login fails
    source: changelog 2.2.3
    buggy: kafkajs@2.2.2
    fixed: kafkajs@2.2.4
    scenario: security/round-trip.sasl-plain
    contract: CLIENT-001
    gap: Only the login for a broker without SaslAuthenticate is broken, and Kafka has had that request since 1.0.
  - what: A member that is told its generation is old never rejoins
    source: changelog 2.2.4
    buggy: kafkajs@2.2.2
    fixed: kafkajs@2.2.4
    scenario: adversary/told-to-rejoin.old-generation
    contract: CONS-005
  - what: A very short throttle stops a consumer
    source: changelog 2.2.4
    buggy: kafkajs@2.2.2
    fixed: kafkajs@2.2.4
    scenario: policy/consumer-quota.classic
    contract: POLICY-004
    gap: >-
      The throttle must run out between two readings of the clock that are microseconds apart, and nothing outside the
      process can aim at that.
  - what: Snappy as Java frames it can't be read
    source: issue 282
    buggy: platformatic@1.35.0
    fixed: platformatic@2.2.3
    scenario: consumer/codecs.classic.snappy
    contract: CLIENT-001
  - what: A committed offset that was deleted ends the stream, whatever the reset policy
    source: issue 285
    buggy: platformatic@1.35.0
    fixed: platformatic@2.2.3
    scenario: group/commit-out-of-range.classic.below
    contract: CLIENT-001
  - what: Idempotent sends that overlap are acknowledged and lost
    source: issue 326
    buggy: platformatic@2.2.3
    fixed: platformatic@2.11.0
    scenario: producer/overlapping-sends.idempotent
    contract: PROD-003
  - what: Read-committed crashes on an abort marker whose transaction the fetch doesn't list
    source: issue 391
    buggy: platformatic@2.11.0
    fixed: platformatic@2.15.0
    scenario: consumer/marker-without-records.classic.abort
    contract: CLIENT-102
  - what: Aborted records are delivered if their marker comes in a later fetch
    source: its source
    buggy: platformatic@2.11.0
    fixed: platformatic@2.15.0
    scenario: consumer/read-committed.classic.batch-by-batch
    contract: CONS-103
  - what: Resuming a partition that isn't paused moves it back
    source: librdkafka changelog 2.4.0
    buggy: confluent-python@2.3.0
    fixed: confluent-python@2.6.1
    scenario: consumer/redundant-controls.classic
    contract: CONS-101
  - what: A cooperative member that is assigned partitions as it closes never finishes
    source: librdkafka changelog 2.4.0
    buggy: confluent-python@2.3.0
    fixed: confluent-python@2.6.1
    scenario: adversary/close-behind-commit.cooperative.told-to-rejoin
    contract: CLIENT-101
  - what: Retrying a large idempotent batch is fatal to the producer
    source: librdkafka changelog 2.5.0
    buggy: confluent-python@2.3.0
    fixed: confluent-python@2.6.1
    scenario: adversary/produce-large-batch-retried
    contract: CLIENT-001
  - what: A consumer can't be destroyed once a partition that it read is deleted
    source: librdkafka changelog 2.6.1
    buggy: confluent-python@2.3.0
    fixed: confluent-python@2.6.1
    scenario: consumer/close-after-deletion.revoked
    contract: CLIENT-101
  - what: A topic that is created again corrupts the metadata cache
    source: librdkafka changelog 2.10.0
    buggy: confluent-python@2.6.1
    fixed: confluent-python@2.16.2
    scenario: producer/many-topics-recreated
    contract: CLIENT-102
  - what: A call to a consumer that is closed crashes the process
    source: changelog 2.13.0
    buggy: confluent-python@2.6.1
    fixed: confluent-python@2.16.2
    scenario: lifecycle/consumer-calls-after-close.resume
    contract: CLIENT-102
  - what: After a stored batch times out and is given up, the next is acknowledged and lost
    source: changelog v1.20.7
    buggy: franz-go@v1.20.6
    fixed: franz-go@v1.20.7
    scenario: adversary/produce-out-of-retries.timed-out
    contract: PROD-003
  - what: A producer can't take over an ID whose transaction is still open
    source: changelog v1.21.4
    buggy: franz-go@v1.21.3
    fixed: franz-go@v1.21.4
    scenario: transaction/left-open
    contract: CLIENT-001
  - what: A coordinator that loads for longer than the retries last is reported as a fatal error
    source: changelog v1.21.4
    buggy: franz-go@v1.21.3
    fixed: franz-go@v1.21.4
    scenario: adversary/transaction-start.loading
    contract: CLIENT-001
    gap: >-
      It shows only once the client has retried for half a minute. A correct client may give up by then too.
      CLIENT-105 now forbids calling a retriable error fatal, but this result is older than that contract.
  - what: A consumer whose position is deleted skips records that remain
    source: changelog v1.21.7
    buggy: franz-go@v1.21.4
    fixed: franz-go@v1.22.1
    scenario: consumer/overtaken-by-deletion.classic
    contract: CONS-101
  - what: After a stored batch is given up, the next of the same size is acknowledged and lost
    source: changelog v1.22.2
    buggy: franz-go@v1.22.1
    fixed: franz-go@v1.22.4
    scenario: adversary/produce-given-up.not-leader.idempotent
    contract: PROD-003
  - what: Close hangs for as long as the group keeps rebalancing
    source: changelog v1.22.3
    buggy: franz-go@v1.22.1
    fixed: franz-go@v1.22.4
    scenario: adversary/close-in-rebalance.endless.eager
    contract: CLIENT-101
recent:
  - what: A member that is told its generation is old never rejoins
    source: PR 268
    buggy: platformatic@1.27.0
    fixed: platformatic@2.15.0
    scenario: adversary/told-to-rejoin.old-generation
    contract: WIRE-102
  - what: Heartbeats stop for good once their retries are used up
    source: PR 376
    buggy: platformatic@2.7.0
    fixed: platformatic@2.15.0
    scenario: adversary/group-outage.heartbeat
    contract: WIRE-102
  - what: A rebalance during the first offset lookup is dropped, and the member never fetches
    source: PR 368
    buggy: platformatic@2.7.0
    fixed: platformatic@2.15.0
    scenario: adversary/rebalance-while-starting.committed-offset.classic
    contract: CONS-001
  - what: Close never ends after a commit has timed out
    source: KAFKA-16217
    buggy: java@3.7.0
    fixed: java@4.4.0
    scenario: network/commit-given-up.close
    contract: CLIENT-101
  - what: After a topic that it used is deleted, sends to other topics fail
    source: issue 1622
    buggy: kafkajs@2.2.4
    fixed: java@4.4.0
    scenario: producer/topic-deleted.plain
    contract: CLIENT-001
  - what: A consumer is silent for good after its topic is made again
    source: issue 1787
    buggy: confluent-python@2.4.0
    fixed: confluent-python@2.16.2
    scenario: consumer/topic-recreated.direct
    contract: CONS-001
  - what: The cooperative assignor loops for ever
    source: librdkafka 4783
    buggy: confluent-python@2.4.0
    fixed: confluent-python@2.16.2
    scenario: group/uneven-subscriptions.cooperative
    contract: CONS-005
  - what: A commit during a cooperative rebalance loses the assignment
    source: librdkafka 4059
    buggy: confluent-python@2.4.0
    fixed: confluent-python@2.16.2
    scenario: adversary/commit-in-rebalance.cooperative
    contract: WIRE-103
  - what: It spins when every broker is down
    source: PR 1402
    buggy: kafkajs@2.0.2
    fixed: kafkajs@2.2.4
    scenario: cluster/all-down.rare-heartbeats
    contract: CLIENT-103
  - what: Pausing and throwing in the handler delivers records again
    source: issue 1376
    buggy: kafkajs@2.0.2
    fixed: kafkajs@2.2.4
    scenario: application/handler-throws.second-style.paused
    contract: CONS-101
changelogs:
  - what: Adding partitions without naming their brokers throws
    source: PR 3148
    buggy: kafka-python@3.0.9
    fixed: kafka-python@3.0.10
    scenario: admin/add-partitions
    contract: CLIENT-001
  - what: A member with a listener never again reads a partition that it keeps through a rebalance
    source: PR 3132
    buggy: kafka-python@3.0.8
    fixed: kafka-python@3.0.9
    scenario: group/join-and-leave.classic
    contract: CONS-001
  - what: With the check of host names turned off, the TLS handshake names no host
    source: PR 3114
    buggy: kafka-python@3.0.7
    fixed: kafka-python@3.0.8
    scenario: security/gateway.routed-by-name
    contract: CLIENT-001
    gap: No scenario can turn that check off.
  - what: A transaction can't add offsets once the group's coordinator has died
    source: issue 1151
    buggy: aiokafka@0.13.0
    fixed: aiokafka@0.14.0
    scenario: failover/offsets-coordinator
    contract: CLIENT-001
    gap: The scenario shows it in some runs only.
  - what: A full batch waits for the linger time
    source: PR 1142
    buggy: aiokafka@0.13.0
    fixed: aiokafka@0.14.0
    scenario: producer/full-batch
    contract: CLIENT-101
  - what: A send that meets a failed disk is not retried
    source: PR 1115
    buggy: aiokafka@0.12.0
    fixed: aiokafka@0.13.0
    scenario: adversary/produce-refused.disk-failed
    contract: CLIENT-001
  - what: After a lost connection, a batch can wait for ever behind one that was retried
    source: PR 3692
    buggy: sarama@v1.60.0
    fixed: sarama@v1.60.1
    scenario: adversary/produce-pipelined.disconnect_before_request
    contract: CLIENT-101
    gap: It is a race, which the scenario meets in about half of its runs.
  - what: A rebalance resumes a paused partition
    source: PR 3681
    buggy: sarama@v1.60.0
    fixed: sarama@v1.60.1
    scenario: consumer/pause-and-resume.classic
    contract: CONS-101
    gap: The adapter offers no pause, because sarama's lets records that it has fetched through.
  - what: A plain producer reorders its batches when it retries after a lost connection
    source: PR 3644
    buggy: sarama@v1.50.3
    fixed: sarama@v1.62.0
    scenario: adversary/plain-retry-in-order.lost
    contract: PROD-011
  - what: Version 5 of a commit has a field too many
    source: PR 1335
    buggy: kafka-go@v0.4.48
    fixed: kafka-go@v0.4.49
    scenario: admin/alter-offset.back
    contract: CLIENT-001
    gap: No release of Kafka has 5 as its highest version of that request, so no scenario offers that.
