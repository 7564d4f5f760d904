"""Testlab's adapter for kafka-python."""
