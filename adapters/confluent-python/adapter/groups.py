"""An admin handle's calls on groups and their offsets."""

from concurrent.futures import Future
from typing import Any

from confluent_kafka import ConsumerGroupTopicPartitions, KafkaException
from confluent_kafka.admin import ConsumerGroupDescription
from testlab_adapter import offset_or_none, place
from testlab_adapter import protocol as p

from . import values
from .calls import Calls, Fields, Later, outcomes, seconds


class GroupCalls(Calls):
    def list_groups(self, command: p.AdminListGroups) -> Later:
        future = self.kafka.list_consumer_groups(request_timeout=seconds(command))

        def wait() -> p.AdminListGroupsResult:
            listing = future.result()
            if listing.errors:
                raise KafkaException(listing.errors[0])
            return {"groups": [group.group_id for group in listing.valid]}

        return wait

    def describe_groups(self, command: p.AdminDescribeGroups) -> Later:
        futures = self.kafka.describe_consumer_groups(command["groups"], request_timeout=seconds(command))
        return outcomes(futures, _group, _description)

    def delete_groups(self, command: p.AdminDeleteGroups) -> Later:
        return outcomes(self.kafka.delete_consumer_groups(command["groups"], request_timeout=seconds(command)), _group)

    def list_group_offsets(self, command: p.AdminListGroupOffsets) -> Later:
        partitions = None if command["partitions"] is None else values.topic_partitions(command["partitions"])
        futures: dict[str, Future[Any]] = {}
        # The call takes a list, but of one group only.
        for group in command["groups"]:
            request = ConsumerGroupTopicPartitions(group, partitions)
            futures |= self.kafka.list_consumer_group_offsets([request], request_timeout=seconds(command))
        return outcomes(futures, _group, lambda group: _partitions(group, with_offsets=True))

    def alter_group_offsets(self, command: p.AdminAlterGroupOffsets) -> Later:
        request = ConsumerGroupTopicPartitions(command["group"], values.topic_partitions(command["offsets"]))
        futures = self.kafka.alter_consumer_group_offsets([request], request_timeout=seconds(command))
        return outcomes(futures, _group, _partitions)


def _group(name: str) -> Fields:
    return {"group": name}


def _description(group: ConsumerGroupDescription) -> list[Fields]:
    members = [
        {
            "member_id": member.member_id,
            "client_id": member.client_id,
            "partitions": [place(each) for each in member.assignment.topic_partitions],
        }
        for member in group.members
    ]
    # Kafka's PreparingRebalance is the client's PREPARING_REBALANCING.
    return [{"state": group.state.name.replace("REBALANCING", "REBALANCE"), "members": members}]


def _partitions(group: ConsumerGroupTopicPartitions, with_offsets: bool = False) -> list[Fields]:
    return [
        {
            **place(each),
            **({} if each.error is None else {"error": values.failure(each.error)}),
            **({"offset": offset_or_none(each.offset)} if with_offsets else {}),
        }
        for each in group.topic_partitions or []
    ]
