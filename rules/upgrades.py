"""Bringing what a system stored in an earlier format up to today's."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

Fields = dict[str, Any]
Convert = Callable[[Fields], Fields]
Kind = Literal["sheet", "lore", "scene", "house_rules", "request", "gauges"]


def unchanged(fields: Fields) -> Fields:
    return fields


def renamed(**new_names: str) -> Convert:
    """`renamed(vitae="blood")` gives the field `vitae`, if it is there, the name `blood`."""
    return lambda fields: {new_names.get(name, name): value for name, value in fields.items()}


def filled(**defaults: Any) -> Convert:
    """`filled(worn=True)` gives the new field `worn` to a row or a result that lacks it."""
    return lambda fields: fields | {name: fields.get(name, new) for name, new in defaults.items()}


def inside(name: str, convert: Convert) -> Convert:
    """Convert the object in a field, or each of a list of them. Null stays null."""

    def convert_field(fields: Fields) -> Fields:
        inner = fields.get(name)
        if inner is None:
            return fields
        return fields | {name: list(map(convert, inner)) if type(inner) is list else convert(inner)}

    return convert_field


def renamed_in_corrections(**new_names: str) -> Convert:
    """For a `Corrected` result, in which the names of fields are values."""
    return inside("fields", lambda row: row | {"field": new_names.get(row["field"], row["field"])})


@dataclass(frozen=True, kw_only=True)
class Upgrade:
    """One step from a format to the next. Each function gets a copy of some JSON, and may edit it.

    A result is always whole. The rest may lack any of their top-level fields, because an event
    keeps only those that it changed.
    """

    sheet: Convert = unchanged
    lore: Convert = unchanged
    scene: Convert = unchanged
    house_rules: Convert = unchanged
    # The fields of `System.request`, as a GM filled them in.
    request: Convert = unchanged
    # One character's gauges, by name.
    gauges: Convert = unchanged
    # By the action's name, or "shorthand".
    results: Mapping[str, Convert] = field(default_factory=dict)
