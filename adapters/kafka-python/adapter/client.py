"""The client has no object that its handles share, so a client is only their common settings."""

import importlib
from typing import Any

import testlab_adapter as kit
from testlab_adapter import protocol as p

from kafka import KafkaAdminClient

from .values import VERSION

Settings = dict[str, Any]


class Client(kit.Client):
    def ready(self, _command: p.ClientReady) -> None:
        # An admin asks the cluster for its metadata as it is made.
        KafkaAdminClient(**self._connection(), client_id=self.client_id).close()

    def settings_for(
        self, handle: kit.Handle, command: p.ProducerOpen | p.ConsumerOpen | p.AdminOpen, own: Settings
    ) -> Settings:
        """The settings of a new handle, which it also reports. The subject's options have the last word."""
        common = {"request_timeout_ms": command["request_timeout"], "metadata_max_age_ms": command["metadata_max_age"]}
        settings = kit.given({"client_id": command["client_id"], **common, **own, **command["native"]})
        handle.configuration = {name: repr(value) for name, value in settings.items()}
        return {**self._connection(), **settings}

    def _connection(self) -> Settings:
        settings: Settings = {
            "bootstrap_servers": self.bootstrap,
            "security_protocol": self.security_protocol,
            "ssl_context": self.ssl_context(),
        }
        if self.sasl:
            settings["sasl_mechanism"] = self.sasl["mechanism"]
            if self.sasl["mechanism"] == "OAUTHBEARER":
                settings["sasl_oauth_token_provider"] = self._token_provider()
            else:
                settings["sasl_plain_username"], settings["sasl_plain_password"] = self.login()
        return settings

    def _token_provider(self) -> object:
        home = "net.sasl.oauth" if VERSION >= (3,) else "sasl.oauth" if VERSION >= (2, 1) else "oauth.abstract"
        base = importlib.import_module(f"kafka.{home}").AbstractTokenProvider
        return type("TokenProvider", (base,), {"token": lambda _: self.login()[1]})()
