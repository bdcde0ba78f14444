"""Django's test client, without a new chain of middleware for each one."""

from functools import cache

from django.core.signals import setting_changed
from django.test import Client
from django.test.client import ClientHandler


@cache
def _handler():
    return ClientHandler(enforce_csrf_checks=False)


# Middleware reads its settings when it is made.
setting_changed.connect(lambda **_change: _handler.cache_clear(), weak=False)


def new_client(**options):
    client = Client(**options)
    client.handler = _handler()
    return client
