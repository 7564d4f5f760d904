"""Producers and their transactions."""

import asyncio
from functools import partial
from typing import Any

import testlab_adapter as kit
from aiokafka import AIOKafkaProducer
from testlab_adapter import protocol as p

from .client import Client, start_or_stop
from .consumer import Consumer
from .values import by_partition


class Producer(kit.Producer):
    def __init__(self, command: p.ProducerOpen, client: Client) -> None:
        own = {
            "acks": command["acks"],
            "enable_idempotence": command["transactional_id"] is not None or command["idempotent"],
            "compression_type": None if command["compression"] == "none" else command["compression"],
            "transactional_id": command["transactional_id"],
            "transaction_timeout_ms": command["transaction_timeout"],
            "retry_backoff_ms": command["retry_backoff"],
            "linger_ms": command["linger"],
            "max_batch_size": command["batch_size"],
        }
        self._kafka = AIOKafkaProducer(**client.settings_for(self, command, own))

    @classmethod
    async def open(cls, command: p.ProducerOpen, client: Client) -> "Producer":
        producer = cls(command, client)
        await start_or_stop(producer._kafka.start, producer._kafka.stop)
        return producer

    async def close(self, _command: p.Close) -> None:
        await self._kafka.stop()

    async def send(self, command: p.ProducerSend) -> None:
        for send in kit.sends_of(command):
            with send.admission():
                sent = await self._kafka.send(
                    send.topic, send.value, send.key, send.partition, send.timestamp, send.headers
                )
                sent.add_done_callback(partial(_report, send))

    async def flush(self, _command: p.ProducerFlush) -> None:
        await self._kafka.flush()

    async def transaction_begin(self, _command: p.TransactionBegin) -> None:
        await self._kafka.begin_transaction()

    async def transaction_offsets(self, command: p.TransactionOffsets) -> p.TransactionOffsetsResult:
        consumer = kit.find(Consumer, command["consumer"])
        offsets = await consumer.positions() if command["offsets"] is None else command["offsets"]
        await self._kafka.send_offsets_to_transaction(by_partition(offsets), consumer.group)
        return {"offsets": offsets}

    async def transaction_commit(self, _command: p.TransactionCommit) -> None:
        await self._kafka.commit_transaction()

    async def transaction_abort(self, _command: p.TransactionAbort) -> None:
        await self._kafka.abort_transaction()


def _report(send: kit.Send, sent: asyncio.Future[Any]) -> None:
    try:
        stored = sent.result()
    except (Exception, asyncio.CancelledError) as error:
        # No error says whether an earlier attempt was stored.
        send.fail(error)
        return
    if stored is None:
        # A producer that waits for no acknowledgement knows nothing more.
        send.acknowledge()
    else:
        send.acknowledge(stored.partition, stored.offset)
