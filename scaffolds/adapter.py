"""Translates Testlab's commands into calls of the client, and what the client says into events.

It never retries, repairs or reorders for the client. Fill in each TODO, and run `testlab check` until it passes.
"""

import testlab_adapter as kit
from testlab_adapter import protocol as p


class Producer(kit.Producer):
    def __init__(self, command: p.ProducerOpen, client: kit.Client) -> None:
        # TODO: Create the client's producer for client.bootstrap and command["client_id"], with acks from all replicas,
        # no idempotence and no compression.
        raise kit.RefusalError("the producer is not written yet")

    def send(self, command: p.ProducerSend) -> None:
        for send in kit.sends_of(command):
            with send.admission():
                # TODO: Hand the client send.topic, .partition, .key, .value and .headers. Raise only if it refuses the
                # record at once. Later, from any thread, call send.acknowledge(partition, offset) or send.fail(error).
                raise kit.RefusalError("send is not written yet")

    def close(self, command: p.Close) -> None:
        # TODO: Close it.
        raise kit.RefusalError("close is not written yet")


def describe(error: BaseException) -> p.Failure:
    # TODO: Add Kafka's error code as "code", where the client gives one.
    return {"kind": "other", "message": repr(error)}


kit.serve(kit.Client, producer=Producer, describe=describe)
