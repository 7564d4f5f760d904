"""The kit for Testlab's adapters in Python. It speaks the protocol, so that an adapter is only its client's calls.

Subclass the kinds of handle that the client has, override a method for each command, and give the classes to `serve`.
`testlab_adapter.protocol` has the type of every command and result.
"""

from .clients import Client, variable
from .consumers import Consumer, PollingConsumer, ShareMember
from .handles import Admin, Handle, Producer, find, given, style
from .leaks import background
from .protocol import RefusalError
from .sends import Send, sends_of
from .server import serve
from .values import decode, delivered, encode, offset_or_none, place, version_of

__all__ = [
    "Admin",
    "Client",
    "Consumer",
    "Handle",
    "PollingConsumer",
    "Producer",
    "RefusalError",
    "Send",
    "ShareMember",
    "background",
    "decode",
    "delivered",
    "encode",
    "find",
    "given",
    "offset_or_none",
    "place",
    "sends_of",
    "serve",
    "style",
    "variable",
    "version_of",
]
