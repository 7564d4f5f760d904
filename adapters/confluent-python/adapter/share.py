"""Members of share groups. This module is loaded only with a client that has them."""

import testlab_adapter as kit
from confluent_kafka import AcknowledgeType, KafkaException, Message, ShareConsumer
from testlab_adapter import protocol as p

from . import values
from .client import Client


class Member(kit.ShareMember):
    def __init__(self, command: p.ShareOpen, client: Client) -> None:
        super().__init__(command)
        if command["acquire_mode"] != "batch_optimized":
            raise kit.RefusalError("the client has no strict limit on records")
        own = {
            "group.id": command["group"],
            "share.acknowledgement.mode": "explicit",
            "max.poll.records": command["max_records"],
            "fetch.wait.max.ms": command["fetch_max_wait"],
        }
        self._held: dict[object, Message] = {}
        self._failures: list[KafkaException] = []
        self._kafka = ShareConsumer(client.settings_for(self, command, own))
        self._kafka.subscribe(command["topics"])

    def poll(self, timeout: float) -> None:
        messages, errors = values.sort_polled(self._kafka.poll(timeout))
        self._held = {(each.topic(), each.partition(), each.offset()): each for each in messages}
        self.is_held = bool(messages)
        self.deliver([{**values.record(each), "delivery_count": each.delivery_count()} for each in messages])
        for error in errors:
            self.report(error)

    def acknowledge(self, command: p.ShareAcknowledge) -> p.ShareAcknowledgeResult:
        for each in command["decisions"]:
            message = self._held.pop((each["topic"], each["partition"], int(each["offset"])), None)
            if message is None:
                raise kit.RefusalError(f"the member does not hold {each}")
            self._kafka.acknowledge(message, AcknowledgeType[each["decision"].upper()])
        # A poll would send the decisions that are meant for the close.
        self.is_held = bool(self._held) or not command["commit"]
        if not command["commit"]:
            # This callback is the client's only way to say that its close could not deliver a decision.
            self._kafka.set_acknowledgement_commit_callback(self._note_failure)
            return {"partitions": []}
        outcomes = self._kafka.commit_sync().items()
        return {
            "partitions": [
                {**kit.place(each), "error": None if error is None else values.failure(error)}
                for each, error in outcomes
            ]
        }

    def close_client(self) -> None:
        self._failures.clear()
        self._kafka.close()
        if self._failures:
            raise self._failures[0]

    def _note_failure(self, _offsets: object, error: KafkaException | None) -> None:
        if error is not None:
            self._failures.append(error)
