"""Admin handles. Nearly every call gives a future for each resource, so calls on one handle can overlap."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any, TypeVar

from confluent_kafka import ConsumerGroupTopicPartitions, IsolationLevel, KafkaException, TopicCollection
from confluent_kafka.admin import (
    AdminClient,
    AlterConfigOpType,
    ConfigEntry,
    ConfigResource,
    ConsumerGroupDescription,
    NewPartitions,
    NewTopic,
    OffsetSpec,
    ResourceType,
    TopicDescription,
)

from . import values
from .client import opened, settings_for
from .registry import VERSION, Handle, Handler, Json, Later, answers, find, offer

offer("admin", "admin.create_topics.validate", "admin.add_partitions.validate", "admin.list_offsets.isolation")
offer("admin.alter_settings.validate", "admin.alter_settings.incremental", "admin.outcomes", "admin.error_codes")

K = TypeVar("K")
V = TypeVar("V")
# It is given the client, the command, and the command's timeout in seconds.
Call = Callable[[AdminClient, Json, float], Json | Later]


@dataclass
class Admin(Handle):
    kafka: AdminClient

    def change_login(self, user: str, password: str) -> None:
        self.kafka.set_sasl_credentials(user, password)

    def close(self) -> None:
        # Leaving a `with` block is its only close. An older client has none, and is destroyed once it is let go of.
        if VERSION >= (2, 13):
            self.kafka.__exit__(None, None, None)
        elif hasattr(self, "kafka"):
            del self.kafka


@answers("admin.open")
def open_admin(command: Json) -> Json:
    settings = settings_for(command, {})
    return opened(command, Admin(AdminClient(settings)), settings)


def offered(name: str, since: tuple[int, int] = (0, 0)) -> Callable[[Call], Handler]:
    """Each call has a capability of its own name."""
    offer(name, since=since)
    return lambda call: answers(name)(
        lambda command: call(find(Admin, command["handle"]).kafka, command, command["timeout"] / 1000)
    )


def outcomes(
    futures: Mapping[K, Future[V]], name: Callable[[K], Json], show: Callable[[V], list[Json]] = lambda _: [{}]
) -> Later:
    """Gives each future's error, or the outcomes in its value, under its resource's name."""

    def wait() -> Json:
        all_found = []
        for resource, future in futures.items():
            error = future.exception()
            found = show(future.result()) if error is None else [{"error": values.failure(error)}]
            all_found += [{**name(resource), **each} for each in found]
        return {"outcomes": all_found}

    return wait


def _topic(name: str) -> Json:
    return {"topic": name}


def _group(name: str) -> Json:
    return {"group": name}


@offered("admin.describe_cluster")
def describe_cluster(kafka: AdminClient, _command: Json, timeout: float) -> Later:
    future = kafka.describe_cluster(request_timeout=timeout)

    def wait() -> Json:
        cluster = future.result()
        return {
            "cluster_id": cluster.cluster_id,
            "brokers": [node.id for node in cluster.nodes],
            "controller": cluster.controller and cluster.controller.id,
        }

    return wait


@offered("admin.create_topics")
def create_topics(kafka: AdminClient, command: Json, timeout: float) -> Later:
    topics = [
        NewTopic(each["topic"], each["partitions"], each["replicas"], config=each["settings"])
        for each in command["topics"]
    ]
    futures = kafka.create_topics(
        topics, validate_only=command["validate_only"], request_timeout=timeout, operation_timeout=timeout
    )
    return outcomes(futures, _topic)


@offered("admin.add_partitions")
def add_partitions(kafka: AdminClient, command: Json, timeout: float) -> Later:
    topics = [NewPartitions(each["topic"], each["partitions"]) for each in command["topics"]]
    futures = kafka.create_partitions(
        topics, validate_only=command["validate_only"], request_timeout=timeout, operation_timeout=timeout
    )
    return outcomes(futures, _topic)


@offered("admin.delete_topics")
def delete_topics(kafka: AdminClient, command: Json, timeout: float) -> Later:
    return outcomes(kafka.delete_topics(command["topics"], request_timeout=timeout, operation_timeout=timeout), _topic)


@offered("admin.describe_topics")
def describe_topics(kafka: AdminClient, command: Json, timeout: float) -> Later:
    def show(topic: TopicDescription) -> list[Json]:
        partitions = [
            {
                "partition": each.id,
                "leader": -1 if each.leader is None else each.leader.id,
                "replicas": [node.id for node in each.replicas],
                "isr": [node.id for node in each.isr],
            }
            for each in topic.partitions
        ]
        return [{"partitions": partitions}]

    return outcomes(kafka.describe_topics(TopicCollection(command["topics"]), request_timeout=timeout), _topic, show)


@offered("admin.list_topics")
def list_topics(kafka: AdminClient, _command: Json, timeout: float) -> Json:
    return {"topics": list(kafka.list_topics(timeout=timeout).topics)}


@offered("admin.list_offsets")
def list_offsets(kafka: AdminClient, command: Json, timeout: float) -> Later:
    end = OffsetSpec.earliest() if command["at"] == "earliest" else OffsetSpec.latest()
    wanted = dict.fromkeys(values.topic_partitions(command["partitions"]), end)
    options = {"isolation_level": IsolationLevel[command["isolation"].upper()]} if command["isolation"] else {}
    futures = kafka.list_offsets(wanted, request_timeout=timeout, **options)
    return outcomes(futures, values.place, lambda found: [{"offset": str(found.offset)}])


@offered("admin.delete_records", since=(2, 5))
def delete_records(kafka: AdminClient, command: Json, timeout: float) -> Later:
    offsets = values.topic_partitions(command["offsets"])
    futures = kafka.delete_records(offsets, request_timeout=timeout, operation_timeout=timeout)
    return outcomes(futures, values.place, lambda deleted: [{"low": str(deleted.low_watermark)}])


@offered("admin.describe_settings")
def describe_settings(kafka: AdminClient, command: Json, timeout: float) -> Later:
    resources = [ConfigResource(ResourceType.TOPIC, topic) for topic in command["topics"]]
    return outcomes(
        kafka.describe_configs(resources, request_timeout=timeout),
        lambda resource: _topic(resource.name),
        lambda entries: [{"settings": {name: entry.value for name, entry in entries.items()}}],
    )


@offered("admin.alter_settings")
def alter_settings(kafka: AdminClient, command: Json, timeout: float) -> Later:
    def change(name: str, value: str | None) -> ConfigEntry:
        operation = AlterConfigOpType.DELETE if value is None else AlterConfigOpType.SET
        return ConfigEntry(name, value, incremental_operation=operation)

    resources = [
        ConfigResource(
            ResourceType.TOPIC, each["topic"], incremental_configs=[change(*pair) for pair in each["settings"].items()]
        )
        for each in command["topics"]
    ]
    futures = kafka.incremental_alter_configs(
        resources, validate_only=command["validate_only"], request_timeout=timeout
    )
    return outcomes(futures, lambda resource: _topic(resource.name))


@offered("admin.list_groups")
def list_groups(kafka: AdminClient, _command: Json, timeout: float) -> Later:
    future = kafka.list_consumer_groups(request_timeout=timeout)

    def wait() -> Json:
        listing = future.result()
        if listing.errors:
            raise KafkaException(listing.errors[0])
        return {"groups": [group.group_id for group in listing.valid]}

    return wait


@offered("admin.describe_groups")
def describe_groups(kafka: AdminClient, command: Json, timeout: float) -> Later:
    def show(group: ConsumerGroupDescription) -> list[Json]:
        members = [
            {
                "member_id": member.member_id,
                "client_id": member.client_id,
                "partitions": [values.place(each) for each in member.assignment.topic_partitions],
            }
            for member in group.members
        ]
        # Kafka's PreparingRebalance is the client's PREPARING_REBALANCING.
        return [{"state": group.state.name.replace("REBALANCING", "REBALANCE"), "members": members}]

    return outcomes(kafka.describe_consumer_groups(command["groups"], request_timeout=timeout), _group, show)


@offered("admin.delete_groups")
def delete_groups(kafka: AdminClient, command: Json, timeout: float) -> Later:
    return outcomes(kafka.delete_consumer_groups(command["groups"], request_timeout=timeout), _group)


@offered("admin.list_group_offsets")
def list_group_offsets(kafka: AdminClient, command: Json, timeout: float) -> Later:
    partitions = command["partitions"] and values.topic_partitions(command["partitions"])
    futures: dict[str, Future[Any]] = {}
    # The call takes a list, but of one group only.
    for group in command["groups"]:
        request = ConsumerGroupTopicPartitions(group, partitions)
        futures |= kafka.list_consumer_group_offsets([request], request_timeout=timeout)
    return outcomes(futures, _group, lambda group: _partitions(group, with_offsets=True))


@offered("admin.alter_group_offsets")
def alter_group_offsets(kafka: AdminClient, command: Json, timeout: float) -> Later:
    request = ConsumerGroupTopicPartitions(command["group"], values.topic_partitions(command["offsets"]))
    return outcomes(kafka.alter_consumer_group_offsets([request], request_timeout=timeout), _group, _partitions)


def _partitions(group: ConsumerGroupTopicPartitions, with_offsets: bool = False) -> list[Json]:
    return [
        {
            **values.place(each),
            **({} if each.error is None else {"error": values.failure(each.error)}),
            **({"offset": values.offset(each.offset)} if with_offsets else {}),
        }
        for each in group.topic_partitions or []
    ]
