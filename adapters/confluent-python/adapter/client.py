"""The client has no object that its handles share, so a client is only their common settings."""

import os
import re
import time
from dataclasses import dataclass

from confluent_kafka.admin import AdminClient

from .registry import Handle, Json, RefusalError, answers, find, handles, offer

offer("client.ready", "threads", "tls", "sasl.plain", "sasl.scram", "headers.ordered")
offer("codec.gzip", "codec.snappy", "codec.lz4", "codec.zstd")
offer("option.request_timeout", "option.metadata_max_age", "tls.mutual")
offer("sasl.renews_logins", since=(2, 2))
# An older client asks for its token only inside a poll, which an admin has no other reason to make.
offer("sasl.oauthbearer", since=(2, 13))

# Without a timeout the call never gives up. This one is within a step's default bound.
READY_TIMEOUT = 20
SECRET = re.compile(r"password|passphrase|secret|username|\.pem$|oauthbearer\.config|oauth_cb")
# In seconds.
TOKEN_LIFETIME = 24 * 60 * 60


@dataclass
class Client(Handle):
    settings: Json

    def close(self) -> None:
        pass


def settings_for(command: Json, own: Json) -> Json:
    """The settings of a new handle. None leaves the client's default, and the subject's options have the last word."""
    settings = {
        **find(Client, command["client"]).settings,
        "client.id": command["client_id"],
        "socket.timeout.ms": command["request_timeout"],
        "topic.metadata.refresh.interval.ms": command["metadata_max_age"],
        **own,
        **command["native"],
    }
    return {name: value for name, value in settings.items() if value is not None}


def opened(command: Json, handle: Handle, settings: Json) -> Json:
    """Keeps a new handle, and gives the result of the command that opened it."""
    handles[command["handle"]] = handle
    return {"configuration": {name: "[hidden]" if SECRET.search(name) else value for name, value in settings.items()}}


@answers("client.open")
def open_client(command: Json) -> None:
    connection = command["connection"]
    tls, sasl = connection["tls"], connection["sasl"]
    settings = {
        "client.id": command["client_id"],
        "bootstrap.servers": ",".join(connection["bootstrap"]),
        "security.protocol": ("sasl_" if sasl else "") + ("ssl" if tls else "plaintext"),
    }
    if contexts := os.environ.get("LIBRDKAFKA_DEBUG"):
        settings["debug"] = contexts
    if tls:
        settings["ssl.ca.pem"] = _variable(tls["ca_variable"])
        if identity := tls.get("identity"):
            settings["ssl.certificate.pem"] = _variable(identity["certificate_variable"])
            settings["ssl.key.pem"] = _variable(identity["key_variable"])
    if sasl:
        user, password = _variable(sasl["username_variable"]), _variable(sasl["password_variable"])
        settings["sasl.mechanism"] = sasl["mechanism"]
        if sasl["mechanism"] == "OAUTHBEARER":
            settings["oauth_cb"] = lambda _: (password, time.time() + TOKEN_LIFETIME, user)
        else:
            settings |= {"sasl.username": user, "sasl.password": password}
    handles[command["handle"]] = Client(settings)


@answers("client.ready")
def ready(command: Json) -> None:
    AdminClient(find(Client, command["handle"]).settings).list_topics(timeout=READY_TIMEOUT)


def _variable(name: str) -> str:
    if name not in os.environ:
        raise RefusalError(f"the variable {name} is not set")
    return os.environ[name]
