"""Plain SQL, for what the ORM cannot say, and for a few statements that every roll makes."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from django.db import connection
from django.db.models import Field, Model


def run(sql: str, *values: object) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)  # type: ignore[arg-type]
        return cursor.fetchall() if cursor.description else []


def run_for_each(sql: str, rows: Sequence[Sequence[Any]]) -> None:
    if rows:
        with connection.cursor() as cursor:
            cursor.executemany(sql, rows)


def among(select: str, values: Collection[object]) -> list[Any]:
    """The rows of a `SELECT … WHERE column` whose column has one of these values."""
    return run(f"{select} IN ({', '.join(['%s'] * len(values))})", *values) if values else []


def insert_sql(model: type[Model], fields: Iterable["Field[Any, Any]"]) -> str:
    """For rows that keep their dates, which `save` would stamp with the present time."""
    quote = connection.ops.quote_name
    columns = [quote(str(field.column)) for field in fields]
    marks = ", ".join(["%s"] * len(columns))
    return f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(columns)}) VALUES ({marks})"
