"""Producers and their transactions."""

import json
import threading
import time
import traceback

import confluent_kafka
from confluent_kafka import KafkaError, KafkaException, Message

from . import values
from .client import opened, settings_for
from .consumer import Consumer
from .output import emit
from .registry import VERSION, Handle, Json, answers, find, offer

HAS_CLOSE = (2, 13)

offer("producer", "producer.acks", "producer.idempotent", "producer.flush", "producer.metrics", "producer.murmur2")
offer("producer.timestamps", "producer.repeated_headers", "producer.null_headers")
offer("producer.null_records", "producer.retries_by_itself", "producer.follows_recreated_topics")
offer("producer.drains_on_close", since=HAS_CLOSE)
offer("transactions", "transactions.offsets", "transactions.doomed_by_failure", "option.transaction_timeout")
offer("errors.codes", "producer.outlasts_refusals", "transactions.kip447", "option.retry_backoff")
offer("option.retries", "option.delivery_timeout", "option.linger", "option.batch_size", "option.max_in_flight")

# The longest that a close waits for the polling thread, in seconds.
POLL = 0.05
# The client gives its counters only in a periodic report.
STATISTICS_INTERVAL_MS = 250
COUNTERS = {"records_sent": "txmsgs", "records_in_flight": "msg_cnt", "requests": "tx", "responses": "rx"}


class Producer(Handle):
    """The client runs callbacks only inside its own calls, so a thread polls it until it is closed."""

    def __init__(self, settings: Json) -> None:
        self._born = time.monotonic()
        self._report = '{"age": 0}'
        self._kafka: confluent_kafka.Producer | None = confluent_kafka.Producer({**settings, "stats_cb": self._keep})
        self._closing = threading.Event()
        self._poller = threading.Thread(target=self._poll)
        self._poller.start()

    @property
    def kafka(self) -> confluent_kafka.Producer:
        if self._kafka is None:
            raise ReferenceError("the producer no longer exists")
        return self._kafka

    def change_login(self, user: str, password: str) -> None:
        self.kafka.set_sasl_credentials(user, password)

    def close(self) -> None:
        self._closing.set()
        self._poller.join()
        if VERSION >= HAS_CLOSE:
            self.kafka.close()
        else:
            # What its manual prescribes: flush it, and let go of it, which destroys it.
            self.kafka.flush()
            self._kafka = None

    def next_report(self) -> Json:
        """The first report that the client makes from now on. Its `age` is in microseconds."""
        now = (time.monotonic() - self._born) * 1e6
        report: Json
        while (report := json.loads(self._report))["age"] < now:
            self.kafka.poll(POLL)
        return report

    def _keep(self, report: str) -> None:
        self._report = report

    def _poll(self) -> None:
        while not self._closing.is_set():
            try:
                self.kafka.poll(POLL)
            except KafkaException:
                # This is how it announces a fatal error. Its sends and later calls each fail by themselves.
                traceback.print_exc()


def _kafka(command: Json) -> confluent_kafka.Producer:
    return find(Producer, command["handle"]).kafka


@answers("producer.open")
def open_producer(command: Json) -> Json:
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
    settings = settings_for(command, own)
    result = opened(command, Producer(settings), settings)
    if is_transactional:
        _kafka(command).init_transactions()
    return result


@answers("producer.send")
def send(command: Json) -> None:
    # `produce_batch` takes neither headers nor timestamps.
    producer = find(Producer, command["handle"])
    for record in command["records"]:
        _send(producer, record)


def _send(producer: Producer, record: Json) -> None:
    operation = record["operation"]
    admitted = threading.Event()

    def on_delivery(error: KafkaError | None, message: Message) -> None:
        admitted.wait()
        if error is None:
            stored = {"partition": message.partition(), "offset": values.offset(message.offset())}
            emit("terminal", operation=operation, terminal="acknowledged", **stored)
        else:
            # librdkafka knows whether a record may have been stored, but this client doesn't pass that on.
            emit("terminal", operation=operation, terminal="possibly_sent", error=values.failure(error))

    arguments: Json = {
        "key": values.decode(record["key"]),
        "value": values.decode(record["value"]),
        "headers": [(header["key"], values.decode(header["value"])) for header in record["headers"]],
        **{name: int(record[name]) for name in ("partition", "timestamp") if record[name] is not None},
    }
    try:
        producer.kafka.produce(record["topic"], on_delivery=on_delivery, **arguments)
    except Exception as error:
        emit("rejected", operation=operation, error=values.failure(error))
    else:
        emit("accepted", operation=operation)
    admitted.set()


@answers("producer.flush")
def flush(command: Json) -> None:
    # It says that it gave up by returning how many records are left.
    if left := _kafka(command).flush():
        raise TimeoutError(f"flush returned {left}")


@answers("producer.metrics")
def metrics(command: Json) -> Json:
    report = find(Producer, command["handle"]).next_report()
    return {"client_id": report["client_id"], **{counter: report[name] for counter, name in COUNTERS.items()}}


@answers("transaction.begin")
def begin(command: Json) -> None:
    _kafka(command).begin_transaction()


@answers("transaction.offsets")
def send_offsets(command: Json) -> Json:
    consumer = find(Consumer, command["consumer"])
    kafka = consumer.kafka
    if command["offsets"] is None:
        offsets = consumer.call(lambda: kafka.position(kafka.assignment()))
    else:
        offsets = values.topic_partitions(command["offsets"])
    group, member_id = consumer.call(lambda: (kafka.consumer_group_metadata(), kafka.memberid()))
    _kafka(command).send_offsets_to_transaction(offsets, group)
    # A partition that has delivered nothing has no position.
    handed = [{**values.place(each), "offset": str(each.offset)} for each in offsets if each.offset >= 0]
    return {"offsets": handed, "member_id": member_id}


@answers("transaction.commit")
def commit(command: Json) -> None:
    _kafka(command).commit_transaction()


@answers("transaction.abort")
def abort(command: Json) -> None:
    _kafka(command).abort_transaction()
