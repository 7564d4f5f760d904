import importlib

from . import registry, server

# Importing a module registers its commands and capabilities.
MODULES = ["client", "producer", "consumer", "questions", "admin", "acls"]
for module in MODULES + (["share"] if registry.VERSION >= (2, 15) else []):
    importlib.import_module(f".{module}", __package__)

server.serve()
