# yaml-language-server: $schema=../../schemas/pack.json
schema: 1
title: The faults of one broker's connections that `pr` runs
scenarios: [adversary/**, network/**, address/dead-entries, address/host.name]
exclude:
  # These need SASL.
  - adversary/{forged-signature,handshake.login-lost}
  # `pr-cluster` has these.
  - adversary/{one-partition-*,reordered,admin-refused}
  # These repeat a variant that stays, with another code or another way to lose the same request.
  - adversary/{commit,end-transaction,fetch,produce}-lost.{disconnect_after_reply,drop_request,drop_reply,hold_request,partial_frame}
  - adversary/{commit,end-transaction,fetch}-lost.disconnect_before_request
  - adversary/{fetch,produce}-damaged.stale_reply
  - adversary/metadata.{stale_reply,disconnect_before_request,disconnect_after_reply}
  - adversary/produce-given-up.{not-leader,timed-out}.*
  - adversary/produce-out-of-retries.{timed-out,too-few-replicas}
  - adversary/produce-error-after-append.too-few-replicas
  - adversary/group-outage.{heartbeat-and-lookup,auto-commit,both-commits}
  - adversary/rebalance-while-starting.log-start.{cooperative,kip848}
  - adversary/close-behind-commit.*.told-to-rejoin
  - network/{consumer,producer}-slowed.{delay,throttle}
  - network/producer-blackhole.{client_to_broker,both}
  - network/consumer-interrupted.*.direct
  - adversary/{commit-repeated.*.lost,commit-lost.not_coordinator,commit-refused.old-generation,half-reply.producer}
  - adversary/{commit-damaged,end-transaction-damaged,metadata.wrong_correlation_id}
  - adversary/{create-topic-lost,produce-pipelined}.disconnect_before_request
  - adversary/{told-to-rejoin.old-generation,requests-in-flight.two,produce-given-up.replies-lost.plain}
  - adversary/{produce-refused.too-few-replicas,transaction-start.loading,admin-retried.alter-offsets}
  - network/{transaction-slowed,idle-producer.plain,lost-response.idempotent,commit-interrupted.healed}
  - network/transaction-interrupted.cut-after-commit
  - address/dead-entries.first
  # A client that commits in a version which can't carry a throttle never meets this fault.
  - adversary/throttled-consumer.commit
  # A client may sit out several request timeouts in these. `produce-lost.stall` stands for them.
  - adversary/{commit-lost,end-transaction-lost,fetch-lost,metadata}.stall
  # A client may ask for gigabytes of memory in these, which would slow every run beside it.
  - adversary/*.{absurd_length,bad_record_count,bad_record_length}
  # These need a rare fault, and most take a long wait in a client that has their bug.
  - adversary/{rejoin-refused,offsets-moved,topic-unknown-at-start,assignor-without-metadata}
  - adversary/{gains-while-offsets-fail,seek-while-commits-fail,send-in-failed-transaction}
  - adversary/{retry-beside-timeout,topic-deleted-in-outage,admin-topic-denied,closed-while-retrying.at-once}
  # A client that doesn't back off keeps a core busy in these.
  - adversary/*-refused-for-a-while
