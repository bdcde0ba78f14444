"""A part of a file. What is read is taken out of it, so what is left is what had no place."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from rules.refusals import BadInput
from rules.refusals import gettext_noop as _

MAX_ENTRIES = 1000

_NUMBER = re.compile(r"\s*[-+]?[0-9]{1,9}\s*")
_BLANK = (None, False, "", "0")


def _refuse_long(entries: Collection[object]) -> None:
    if len(entries) > MAX_ENTRIES:
        message = _("A list holds at most %(limit)s items.")
        raise BadInput("list_full", message, limit=MAX_ENTRIES)


class Source:
    """A value of an unexpected type is not read, and so is left too."""

    def __init__(self, fields: object) -> None:
        self.fields: dict[str, Any] = fields if isinstance(fields, dict) else {}
        _refuse_long(self.fields)

    def __getitem__(self, key: str) -> "Source":
        return Source(self.fields.get(key))

    def __iter__(self) -> Iterator[str]:
        return iter(list(self.fields))

    def peek(self, key: str) -> str:
        value = self.fields.get(key)
        return str(value).strip() if type(value) in (str, int) else ""

    def text(self, key: str) -> str:
        if text := self.peek(key):
            del self.fields[key]
        return text

    def number(self, key: str) -> int | None:
        return int(self.text(key)) if _NUMBER.fullmatch(self.peek(key)) else None

    def flag(self, key: str) -> bool | None:
        return self.fields.pop(key) if isinstance(self.fields.get(key), bool) else None

    def entries(self, key: str) -> list["Source"]:
        """The objects in a list."""
        return [Source(each) for each in self._list(key) if isinstance(each, dict)]

    def texts(self, key: str) -> list[str]:
        """The texts in a list, which loses them."""
        listed = self._list(key)
        texts = [each.strip() for each in listed if isinstance(each, str)]
        listed[:] = [each for each in listed if not isinstance(each, str)]
        return list(filter(None, texts))

    def _list(self, key: str) -> list[Any]:
        listed = self.fields.get(key)
        _refuse_long(listed := listed if isinstance(listed, list) else [])
        return listed

    def drop(self, *keys: str) -> None:
        """For the other tool's own settings, and for what it works out from the rest."""
        for key in keys:
            self.fields.pop(key, None)

    def take_rest(self, ignored: Collection[str] = ()) -> Iterator[tuple[str, str]]:
        """The path and the value of all that is left and is not blank."""
        yield from _leaves(self.fields, (), ignored)
        self.fields.clear()


def _leaves(value: Any, at: tuple[str, ...], ignored: Collection[str]) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict | list):
        _refuse_long(value)
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value, 1):
            if key not in ignored:
                yield from _leaves(inner, (*at, str(key)), ignored)
    elif (value.strip() if isinstance(value, str) else value) not in _BLANK:
        yield ".".join(at), "✓" if value is True else str(value).strip()
