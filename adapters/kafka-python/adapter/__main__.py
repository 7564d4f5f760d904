import logging
import os

from testlab_adapter import serve

from .admin import Admin
from .client import Client
from .consumer import Consumer
from .producer import Producer
from .values import PACKAGE, failure

logging.basicConfig(level=os.environ.get("KAFKA_PYTHON_LOG", "WARNING"))

serve(Client, producer=Producer, consumer=Consumer, admin=Admin, describe=failure, package=PACKAGE)
