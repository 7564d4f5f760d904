"""Producers and their transactions."""

from functools import partial
from typing import Any

import testlab_adapter as kit
from testlab_adapter import protocol as p

from kafka import KafkaProducer

from .client import Client
from .consumer import Consumer
from .values import VERSION, offsets_to_commit


class Producer(kit.Producer):
    def __init__(self, command: p.ProducerOpen, client: Client) -> None:
        is_transactional = command["transactional_id"] is not None
        own = {
            "acks": command["acks"],
            "enable_idempotence": (is_transactional or command["idempotent"]) if VERSION >= (2, 2) else None,
            "compression_type": None if command["compression"] == "none" else command["compression"],
            "transactional_id": command["transactional_id"],
            "transaction_timeout_ms": command["transaction_timeout"],
            "delivery_timeout_ms": command["delivery_timeout"],
            # A send first waits this long for its topic's metadata.
            "max_block_ms": command["delivery_timeout"],
            "retries": command["retries"],
            "retry_backoff_ms": command["retry_backoff"],
            "linger_ms": command["linger"],
            "batch_size": command["batch_size"],
            "max_in_flight_requests_per_connection": command["max_in_flight"],
        }
        self._kafka = KafkaProducer(**client.settings_for(self, command, own))
        try:
            if is_transactional:
                self._kafka.init_transactions()
        except Exception:
            self._kafka.close(timeout=0)
            raise

    def close(self, _command: p.Close) -> None:
        self._kafka.close()

    def send(self, command: p.ProducerSend) -> None:
        for send in kit.sends_of(command):
            with send.admission():
                future = self._kafka.send(
                    send.topic, send.value, send.key, send.headers, send.partition, send.timestamp
                )
                future.add_callback(partial(_acknowledge, send))
                # No error says whether an earlier attempt was stored.
                future.add_errback(send.fail)

    def flush(self, _command: p.ProducerFlush) -> None:
        self._kafka.flush()

    def transaction_begin(self, _command: p.TransactionBegin) -> None:
        self._kafka.begin_transaction()

    def transaction_offsets(self, command: p.TransactionOffsets) -> p.TransactionOffsetsResult:
        consumer = kit.find(Consumer, command["consumer"])
        offsets = consumer.call(consumer.positions) if command["offsets"] is None else command["offsets"]
        group = consumer.call(consumer.kafka.group_metadata) if VERSION >= (3,) else consumer.group
        self._kafka.send_offsets_to_transaction(offsets_to_commit(offsets), group)
        return {"offsets": offsets, "member_id": getattr(group, "member_id", None)}

    def transaction_commit(self, _command: p.TransactionCommit) -> None:
        self._kafka.commit_transaction()

    def transaction_abort(self, _command: p.TransactionAbort) -> None:
        self._kafka.abort_transaction()


def _acknowledge(send: kit.Send, stored: Any) -> None:
    send.acknowledge(stored.partition, stored.offset)
