"""A character that comes from another tool's file."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rules.values import Value


@dataclass(frozen=True)
class Reader:
    """Whoever imports. What the import writes on the sheet is in their language."""

    language: str
    translate: Callable[[str], str]
    most_rolls: int


@dataclass(frozen=True, kw_only=True)
class Foreigner:
    name: str
    sheet: Value
    description: str
    notes: str
    # A data URL, or blank.
    picture: str
    # The input of the system's everyday roll, by the name to save it under.
    rolls: dict[str, dict[str, Any]]
    # What was changed, or moved to the notes.
    remarks: list[str]


@dataclass(frozen=True)
class ForeignFormat:
    title: str
    recognises: Callable[[dict[str, Any]], bool]
    # It may take the document apart, and may raise a Refusal.
    read: Callable[[dict[str, Any], Reader], Foreigner]
