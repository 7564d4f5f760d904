import logging
import os

from testlab_adapter import serve

from .admin import Admin
from .client import Client
from .consumer import Consumer
from .producer import Producer
from .values import failure

logging.basicConfig(level=os.environ.get("AIOKAFKA_LOG", "WARNING"))

serve(Client, producer=Producer.open, consumer=Consumer.open, admin=Admin.open, describe=failure, package="aiokafka")
