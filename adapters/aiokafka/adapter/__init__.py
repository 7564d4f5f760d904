"""Testlab's adapter for aiokafka."""
