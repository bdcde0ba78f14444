"""A backup is a ZIP: a manifest, the secret key, and each table as one JSON array a line."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, Literal

from django.db.migrations.loader import MigrationLoader
from pydantic import BaseModel

from config.database import Migrations

MANIFEST = "shirma-backup.json"
KEY = "secret_key"
VERSION = 1


class Manifest(BaseModel):
    format: Literal["shirma.backup"] = "shirma.backup"
    version: int = VERSION
    made: datetime
    # The rows fit the tables as these left them, which a later Shirma can build again.
    migrations: Migrations
    columns: dict[str, list[str]]


def rows_file(table: str) -> str:
    return f"tables/{table}.jsonl"


def tables_after(migrations: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """Each table's model, as it stood after these migrations."""
    loader = MigrationLoader(None, replace_migrations=False)
    state = loader.project_state(list(migrations))
    models = state.apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if not model._meta.proxy}
