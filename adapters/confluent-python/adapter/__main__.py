from testlab_adapter import ShareMember, serve
from testlab_adapter.protocol import ShareOpen

from .admin import Admin
from .client import Client
from .consumer import Consumer
from .producer import Producer
from .values import PACKAGE, failure


def open_share(command: ShareOpen, client: Client) -> ShareMember:
    # An older client has nothing for that module to import.
    from .share import Member

    return Member(command, client)


serve(
    Client,
    producer=Producer,
    consumer=Consumer,
    share=open_share,
    admin=Admin,
    describe=failure,
    package=PACKAGE,
    native_threads="rdk:",
)
