"""Searching the log. Case is folded here, since SQLite folds only Latin letters."""

import re
from collections.abc import Iterator
from typing import Any

from rules.values import fold

# A thing's own id, and the people whom a note lists.
_IDS = {"id", "to", "waits_for"}


def words_in(*parts: Any) -> str:
    """All the text in some JSON values, folded."""
    return fold("\n".join(dict.fromkeys(_texts(parts))))


def terms_of(query: str) -> list[tuple[str, int | None]]:
    """A query's words, folded, each with the event's number if it is one, as in #11 or № 11."""
    found = re.finditer(r"[#№] ?([0-9]{1,15})(?!\S)|\S+", query)
    return [(fold(word[0]), int(word[1]) if word[1] else None) for word in found]


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _texts([part for name, part in value.items() if name not in _IDS])
    elif isinstance(value, list | tuple):
        for part in value:
            yield from _texts(part)
