"""What a consumer can be asked about offsets."""

from confluent_kafka import KafkaException, TopicPartition

from . import values
from .consumer import kafka_of
from .registry import Json, answers, offer

offer("consumer.position", "consumer.committed", "consumer.end_offsets", "consumer.offsets_by_time")


@answers("consumer.position")
def position(command: Json) -> Json:
    found = kafka_of(command).position(values.topic_partitions(command["partitions"]))
    return {"offsets": [_answer(each) for each in found]}


@answers("consumer.committed")
def committed(command: Json) -> Json:
    found = kafka_of(command).committed(values.topic_partitions(command["partitions"]))
    return {"offsets": [{**_answer(each), "metadata": getattr(each, "metadata", None)} for each in found]}


@answers("consumer.list_offsets")
def list_offsets(command: Json) -> Json:
    kafka, at = kafka_of(command), command["at"]
    if at not in ("earliest", "latest"):
        times = values.topic_partitions({**each, "offset": at} for each in command["partitions"])
        return {"offsets": [_answer(each) for each in kafka.offsets_for_times(times)]}
    offsets = []
    for partition in values.topic_partitions(command["partitions"]):
        low, high = kafka.get_watermark_offsets(partition)
        offsets.append({**values.place(partition), "offset": values.offset(low if at == "earliest" else high)})
    return {"offsets": offsets}


def _answer(partition: TopicPartition) -> Json:
    if partition.error is not None:
        raise KafkaException(partition.error)
    return {**values.place(partition), "offset": values.offset(partition.offset)}
