"""What an admin handle's calls have in common."""

from collections.abc import Mapping
from typing import Any

import testlab_adapter as kit
from testlab_adapter import protocol as p

from kafka import KafkaAdminClient, TopicPartition

from .values import VERSION, outcome_error

# Version 3 gave most calls new names or new results.
IS_VERSION_3 = VERSION >= (3,)


class Calls(kit.Admin):
    kafka: KafkaAdminClient


def partition_outcomes(errors: Mapping[TopicPartition, Any], group: str | None = None) -> p.Outcomes:
    key: p.Outcome = {} if group is None else {"group": group}
    return {
        "outcomes": [
            {**key, "topic": each.topic, "partition": each.partition, "error": outcome_error(error)}
            for each, error in errors.items()
        ]
    }
