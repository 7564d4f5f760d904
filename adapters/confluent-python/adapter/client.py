"""The client has no object that its handles share, so a client is only their common settings."""

import os
import re
import time
from collections.abc import Callable
from typing import Any

import testlab_adapter as kit
from confluent_kafka.admin import AdminClient
from testlab_adapter import given, variable
from testlab_adapter.protocol import (
    AdminOpen,
    ClientOpen,
    ClientReady,
    ClientRotate,
    ConsumerOpen,
    ProducerOpen,
    ShareOpen,
)

Settings = dict[str, Any]

# Without a timeout the call never gives up. This one is within a step's default bound.
READY_TIMEOUT = 20
SECRET = re.compile(r"password|passphrase|secret|username|\.pem$|oauthbearer\.config|oauth_cb")


class Client(kit.Client):
    def __init__(self, command: ClientOpen) -> None:
        super().__init__(command)
        # Each handle adds the call that gives it a new user and password.
        self.login_listeners: list[Callable[[str, str], object]] = []

    def ready(self, _command: ClientReady) -> None:
        AdminClient(self._connection()).list_topics(timeout=READY_TIMEOUT)

    def rotate(self, command: ClientRotate) -> None:
        super().rotate(command)
        if self.sasl and self.sasl["mechanism"] != "OAUTHBEARER":
            for listener in self.login_listeners:
                listener(*self.login())

    def settings_for(
        self, handle: kit.Handle, command: ProducerOpen | ConsumerOpen | ShareOpen | AdminOpen, own: Settings
    ) -> Settings:
        """The settings of a new handle, which it also reports. The subject's options have the last word."""
        common = {
            "client.id": command["client_id"],
            "socket.timeout.ms": command["request_timeout"],
            "topic.metadata.refresh.interval.ms": command["metadata_max_age"],
        }
        settings = given({**self._connection(), **common, **own, **command["native"]})
        handle.configuration = {name: "[hidden]" if SECRET.search(name) else value for name, value in settings.items()}
        return settings

    def _connection(self) -> Settings:
        settings: Settings = {
            "client.id": self.client_id,
            "bootstrap.servers": ",".join(self.bootstrap),
            "security.protocol": self.security_protocol.lower(),
        }
        if contexts := os.environ.get("LIBRDKAFKA_DEBUG"):
            settings["debug"] = contexts
        if self.tls:
            settings["ssl.ca.pem"] = variable(self.tls["ca_variable"])
            if identity := self.tls.get("identity"):
                settings["ssl.certificate.pem"] = variable(identity["certificate_variable"])
                settings["ssl.key.pem"] = variable(identity["key_variable"])
        if self.sasl:
            settings["sasl.mechanism"] = self.sasl["mechanism"]
            if self.sasl["mechanism"] == "OAUTHBEARER":
                settings["oauth_cb"] = self._token
            else:
                settings["sasl.username"], settings["sasl.password"] = self.login()
        return settings

    def _token(self, _configuration: str) -> tuple[str, float, str]:
        user, token = self.login()
        return token, time.time() + self.token_lifetime, user
