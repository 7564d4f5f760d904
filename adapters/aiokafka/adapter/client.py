"""The client has no object that its handles share, so a client is only their common settings."""

from collections.abc import Awaitable, Callable
from typing import Any

import testlab_adapter as kit
from aiokafka.abc import AbstractTokenProvider
from aiokafka.admin import AIOKafkaAdminClient
from testlab_adapter import protocol as p

Settings = dict[str, Any]


class Client(kit.Client):
    async def ready(self, _command: p.ClientReady) -> None:
        admin = AIOKafkaAdminClient(**self._connection(), client_id=self.client_id)
        try:
            await admin.start()
        finally:
            await admin.close()

    def settings_for(
        self, handle: kit.Handle, command: p.ProducerOpen | p.ConsumerOpen | p.AdminOpen, own: Settings
    ) -> Settings:
        """The settings of a new handle, which it also reports. The subject's options have the last word."""
        common = {"request_timeout_ms": command["request_timeout"], "metadata_max_age_ms": command["metadata_max_age"]}
        settings = kit.given({"client_id": command["client_id"], **common, **own, **command["native"]})
        handle.configuration = {name: repr(value) for name, value in settings.items()}
        return {**self._connection(), **settings}

    def _connection(self) -> Settings:
        settings: Settings = {"bootstrap_servers": self.bootstrap, "security_protocol": self.security_protocol}
        mechanism = self.sasl and self.sasl["mechanism"]
        user, password = self.login() if mechanism and mechanism != "OAUTHBEARER" else (None, None)
        secured = {
            "ssl_context": self.ssl_context(),
            "sasl_mechanism": mechanism,
            "sasl_plain_username": user,
            "sasl_plain_password": password,
            "sasl_oauth_token_provider": TokenProvider(self) if mechanism == "OAUTHBEARER" else None,
        }
        return settings | kit.given(secured)


class TokenProvider(AbstractTokenProvider):  # type: ignore[misc]
    def __init__(self, client: Client) -> None:
        self._client = client

    async def token(self) -> str:
        return self._client.login()[1]


async def start_or_stop(start: Callable[[], Awaitable[None]], stop: Callable[[], Awaitable[None]]) -> None:
    """A handle that fails to start must still be stopped, as its manual's `try` and `finally` do."""
    try:
        await start()
    except Exception:
        await stop()
        raise
