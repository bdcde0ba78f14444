"""Rows with their related rows, for the few reads that every roll makes.

The ORM takes several times longer to write the SQL of a `select_related` than the database takes to
answer it. Here it is written once, from the models' own fields.
"""

import json
from collections.abc import Callable, Iterator
from datetime import UTC
from itertools import islice
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, models

from endpoints.sql import run

M = TypeVar("M", bound=models.Model)

# What a cursor gives for the other kinds of field needs no reading.
_READERS: dict[type, Callable[[Any], Any]] = {
    models.JSONField: json.loads,
    models.DateTimeField: lambda moment: moment if moment.tzinfo else moment.replace(tzinfo=UTC),
}


class Join(Generic[M]):
    """`Join(Seat, character=Join(Character))` is `select_related("character")`."""

    def __init__(self, model: type[M], **related: "Join[Any]") -> None:
        self.model, self.related = model, related
        self._fields = list(model._meta.concrete_fields)
        self._names = [field.attname for field in self._fields]
        self._key = self._fields.index(model._meta.pk)
        kinds = enumerate(map(type, self._fields))
        self._readers = [(place, _READERS[kind]) for place, kind in kinds if kind in _READERS]
        table = model._meta.db_table
        columns, joins = self._clauses(table)
        self._select = f"SELECT {', '.join(columns)} FROM {table}{joins}"

    def one(self, **equal: object) -> M | None:
        """The row with these values, which must be a unique key, in these columns."""
        table = self.model._meta.db_table
        where = " AND ".join(f'{table}."{column}" = %s' for column in equal)
        rows = run(f"{self._select} WHERE {where}", *equal.values())
        return self._read(iter(rows[0])) if rows else None

    def _clauses(self, alias: str) -> tuple[list[str], str]:
        columns, joins = [f'{alias}."{field.column}"' for field in self._fields], ""
        for name, join in self.related.items():
            far, meta = f"{alias}_{name}", join.model._meta
            more, further = join._clauses(far)
            columns += more
            joins += f' LEFT JOIN {meta.db_table} {far} ON {far}."{meta.pk.column}"'
            joins += f' = {alias}."{name}_id"{further}'
        return columns, joins

    def _read(self, row: Iterator[Any]) -> M | None:
        values = list(islice(row, len(self._fields)))
        related = [(name, join._read(row)) for name, join in self.related.items()]
        if values[self._key] is None:
            return None
        for place, read in self._readers:
            if values[place] is not None:
                values[place] = read(values[place])
        found = self.model.from_db(DEFAULT_DB_ALIAS, self._names, values)
        for name, other in related:
            setattr(found, name, other)
        return found
