"""Shirma, loaded and ready to be forked. Only the fork server imports this."""

import gc
import os
import sys
import warnings
from copy import deepcopy
from importlib import import_module
from multiprocessing import get_context
from unittest.mock import patch

import django
from django.db import connections
from django.db.migrations.loader import MigrationLoader
from django.test import override_settings
from django.urls import get_resolver


def _settings():
    module = import_module(os.environ.get("DJANGO_SETTINGS_MODULE", "config.settings"))
    return deepcopy({name: value for name, value in vars(module).items() if name.isupper()})


def adopt_settings():
    """Read the settings again, from this process's own variables."""
    del sys.modules["config.settings"]
    own = _settings()
    changed = {name: value for name, value in own.items() if value != LOADED_WITH.get(name)}
    with warnings.catch_warnings(action="ignore"):  # About DATABASES, which is seen to below.
        override_settings(**changed).enable()
    connections.settings.update(connections.configure_settings(own["DATABASES"]))
    del connections["default"]
    # Workers are forked too.
    patch("uvicorn._subprocess.spawn", get_context("fork")).start()


os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
LOADED_WITH = _settings()
django.setup()
get_resolver().reverse_dict  # noqa: B018
MigrationLoader(None)
for command in ("serve", "migrate", "backup", "restore"):
    import_module(f"config.management.commands.{command}")
gc.freeze()
