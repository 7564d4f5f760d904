"""The connection settings that a client's handles share."""

import os
from typing import TYPE_CHECKING

from .handles import Handle
from .protocol import Answer, ClientCalls, ClientOpen, ClientRotate, Close, Login, RefusalError

if TYPE_CHECKING:
    from ssl import SSLContext

# How long a client that asks is told that its token lasts, in seconds.
TOKEN_LIFETIME = 24 * 60 * 60
ROTATING_TOKEN_LIFETIME = 2


class Client(Handle, ClientCalls):
    def __init__(self, command: ClientOpen) -> None:
        self.client_id = command["client_id"]
        self.bootstrap = command["connection"]["bootstrap"]
        self.tls = command["connection"]["tls"]
        self.sasl = command["connection"]["sasl"]
        self._login: Login | None = self.sasl

    @property
    def security_protocol(self) -> str:
        """Kafka's name for it, such as `SASL_SSL`."""
        return ("SASL_" if self.sasl else "") + ("SSL" if self.tls else "PLAINTEXT")

    @property
    def token_lifetime(self) -> int:
        return ROTATING_TOKEN_LIFETIME if self.sasl and "next" in self.sasl else TOKEN_LIFETIME

    def login(self) -> tuple[str, str]:
        """The user, and the password or the token, as they are now."""
        if self._login is None:
            raise RefusalError("this client has no credentials")
        return variable(self._login["username_variable"]), variable(self._login["password_variable"])

    def ssl_context(self) -> "SSLContext | None":
        """Trusts only the connection's CA, checks host names, and has the client's own certificate if there is one."""
        if self.tls is None:
            return None
        # These take a while to load, and most runs have no use for them.
        import ssl
        import tempfile

        context = ssl.create_default_context(cadata=variable(self.tls["ca_variable"]))
        if identity := self.tls.get("identity"):
            # Python reads a key only from a file.
            with tempfile.NamedTemporaryFile("w") as file:
                print(
                    variable(identity["key_variable"]), variable(identity["certificate_variable"]), sep="\n", file=file
                )
                file.flush()
                context.load_cert_chain(file.name)
        return context

    def rotate(self, _command: ClientRotate) -> Answer[None]:
        self._login = self.sasl.get("next") if self.sasl else None
        return None

    def close(self, _command: Close) -> Answer[None]:
        return None


def variable(name: str) -> str:
    if name not in os.environ:
        raise RefusalError(f"the variable {name} is not set")
    return os.environ[name]
