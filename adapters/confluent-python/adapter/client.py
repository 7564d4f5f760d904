"""The client has no object that its handles share, so a client is only their common settings."""

import os
import re
import time
from dataclasses import dataclass, field

from confluent_kafka.admin import AdminClient

from .registry import Handle, Json, RefusalError, answers, find, handles, offer

offer("client.ready", "threads", "tls", "sasl.plain", "sasl.scram", "headers.ordered")
offer("codec.gzip", "codec.snappy", "codec.lz4", "codec.zstd")
offer("option.request_timeout", "option.metadata_max_age", "tls.mutual")
offer("sasl.renews_logins", since=(2, 2))
# An older client asks for its token only inside a poll, which an admin has no other reason to make.
offer("sasl.oauthbearer", "sasl.rotates_tokens", since=(2, 13))
offer("client.old_brokers")
offer("sasl.rotates_passwords", since=(2, 1))
offer("client.rebootstraps", since=(2, 10))

# Without a timeout the call never gives up. This one is within a step's default bound.
READY_TIMEOUT = 20
SECRET = re.compile(r"password|passphrase|secret|username|\.pem$|oauthbearer\.config|oauth_cb")
# In seconds.
TOKEN_LIFETIME = 24 * 60 * 60
ROTATING_TOKEN_LIFETIME = 2


@dataclass
class Client(Handle):
    settings: Json
    # The names of the variables that hold the present credentials, and the next.
    sasl: Json | None
    members: list[Handle] = field(default_factory=list)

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
    find(Client, command["client"]).members.append(handle)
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
        settings["sasl.mechanism"] = sasl["mechanism"]
        if sasl["mechanism"] == "OAUTHBEARER":
            settings["oauth_cb"] = lambda _: _token(sasl)
        else:
            settings["sasl.username"], settings["sasl.password"] = _login(sasl)
    handles[command["handle"]] = Client(settings, sasl)


@answers("client.rotate")
def rotate(command: Json) -> None:
    client = find(Client, command["handle"])
    if client.sasl is None:
        raise RefusalError("this client has no credentials")
    client.sasl.update(client.sasl["next"])
    if "oauth_cb" in client.settings:
        return
    user, password = client.settings["sasl.username"], client.settings["sasl.password"] = _login(client.sasl)
    for member in client.members:
        member.change_login(user, password)


@answers("client.ready")
def ready(command: Json) -> None:
    AdminClient(find(Client, command["handle"]).settings).list_topics(timeout=READY_TIMEOUT)


def _login(sasl: Json) -> tuple[str, str]:
    return _variable(sasl["username_variable"]), _variable(sasl["password_variable"])


def _token(sasl: Json) -> tuple[str, float, str]:
    user, token = _login(sasl)
    return token, time.time() + (ROTATING_TOKEN_LIFETIME if sasl.get("next") else TOKEN_LIFETIME), user


def _variable(name: str) -> str:
    if name not in os.environ:
        raise RefusalError(f"the variable {name} is not set")
    return os.environ[name]
