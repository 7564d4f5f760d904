"""Producers and their transactions."""

import json
import threading
import time
import traceback
from functools import partial
from typing import Any

import confluent_kafka
import testlab_adapter as kit
from confluent_kafka import KafkaError, KafkaException, Message
from testlab_adapter import protocol as p

from . import values
from .client import Client
from .consumer import Consumer

# The longest that a close waits for the polling thread, in seconds.
POLL = 0.05
# The client gives its counters only in a periodic report.
STATISTICS_INTERVAL_MS = 250


class Producer(kit.Producer):
    """The client runs callbacks only inside its own calls, so a thread polls it until it is closed."""

    def __init__(self, command: p.ProducerOpen, client: Client) -> None:
        is_transactional = command["transactional_id"] is not None
        own = {
            "acks": command["acks"],
            "enable.idempotence": is_transactional or command["idempotent"],
            "compression.type": command["compression"],
            "transactional.id": command["transactional_id"],
            "transaction.timeout.ms": command["transaction_timeout"],
            "request.timeout.ms": command["request_timeout"],
            "delivery.timeout.ms": command["delivery_timeout"],
            "retries": command["retries"],
            "retry.backoff.ms": command["retry_backoff"],
            "linger.ms": command["linger"],
            "batch.size": command["batch_size"],
            "max.in.flight": command["max_in_flight"],
            "partitioner": "murmur2_random",
            "statistics.interval.ms": STATISTICS_INTERVAL_MS,
        }
        self._born = time.monotonic()
        self._report = '{"age": 0}'
        settings = {**client.settings_for(self, command, own), "stats_cb": self._keep}
        self._kafka: confluent_kafka.Producer | None = confluent_kafka.Producer(settings)
        self._closing = threading.Event()
        self._poller = kit.background(self._poll)
        try:
            if is_transactional:
                self.kafka.init_transactions()
        except KafkaException:
            self._stop_polling()
            self._kafka = None
            raise
        client.login_listeners.append(lambda *login: self.kafka.set_sasl_credentials(*login))

    @property
    def kafka(self) -> confluent_kafka.Producer:
        if self._kafka is None:
            raise ReferenceError("the producer no longer exists")
        return self._kafka

    def close(self, _command: p.Close) -> None:
        self._stop_polling()
        if values.VERSION >= (2, 13):
            self.kafka.close()
        else:
            # What its manual prescribes: flush it, and let go of it, which destroys it.
            self.kafka.flush()
            self._kafka = None

    def send(self, command: p.ProducerSend) -> None:
        # `produce_batch` takes neither headers nor timestamps.
        for send in kit.sends_of(command):
            content: dict[str, Any] = {"key": send.key, "value": send.value, "headers": send.headers}
            choices = kit.given({"partition": send.partition, "timestamp": send.timestamp})
            with send.admission():
                self.kafka.produce(send.topic, on_delivery=partial(_on_delivery, send), **content, **choices)

    def flush(self, _command: p.ProducerFlush) -> None:
        # It says that it gave up by returning how many records are left.
        if left := self.kafka.flush():
            raise TimeoutError(f"flush returned {left}")

    def metrics(self, _command: p.ProducerMetrics) -> p.ProducerMetricsResult:
        # This waits for the first report that the client makes from now on. Its `age` is in microseconds.
        now = (time.monotonic() - self._born) * 1e6
        while (report := json.loads(self._report))["age"] < now:
            self.kafka.poll(POLL)
        return {
            "client_id": report["client_id"],
            "records_sent": report["txmsgs"],
            "records_in_flight": report["msg_cnt"],
            "requests": report["tx"],
            "responses": report["rx"],
        }

    def transaction_begin(self, _command: p.TransactionBegin) -> None:
        self.kafka.begin_transaction()

    def transaction_offsets(self, command: p.TransactionOffsets) -> p.TransactionOffsetsResult:
        consumer = kit.find(Consumer, command["consumer"])
        kafka = consumer.kafka
        if command["offsets"] is None:
            offsets = consumer.call(lambda: kafka.position(kafka.assignment()))
        else:
            offsets = values.topic_partitions(command["offsets"])
        group, member_id = consumer.call(lambda: (kafka.consumer_group_metadata(), kafka.memberid()))
        self.kafka.send_offsets_to_transaction(offsets, group)
        # A partition that has delivered nothing has no position.
        return {
            "offsets": [{**kit.place(each), "offset": str(each.offset)} for each in offsets if each.offset >= 0],
            "member_id": member_id,
        }

    def transaction_commit(self, _command: p.TransactionCommit) -> None:
        self.kafka.commit_transaction()

    def transaction_abort(self, _command: p.TransactionAbort) -> None:
        self.kafka.abort_transaction()

    def _keep(self, report: str) -> None:
        self._report = report

    def _stop_polling(self) -> None:
        self._closing.set()
        self._poller.join()

    def _poll(self) -> None:
        while not self._closing.is_set():
            try:
                self.kafka.poll(POLL)
            except KafkaException:
                # This is how it announces a fatal error. Its sends and later calls each fail by themselves.
                traceback.print_exc()


def _on_delivery(send: kit.Send, error: KafkaError | None, message: Message) -> None:
    if error is None:
        send.acknowledge(message.partition(), message.offset())
    else:
        # librdkafka knows whether a record may have been stored, but this client doesn't pass that on.
        send.fail(error)
