"""What a system lets a player do from a chat, beside rolling: keeping the character's books."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.actions import Action, AnyTable
from rules.naming import Named, hits, near_misses
from rules.refusals import gettext_noop as _
from rules.typed import Typed
from rules.upgrades import Fields

Way = Named[Fields]

_COUNT = re.compile(r"\s*(?P<count>[0-9]{1,4})(?!\S)\s*")
_HASH = re.compile(r"\s*#\s*")


@dataclass(frozen=True)
class BookCommand:
    """`/COMMAND [WAY] [NUMBER] [note]`, such as `/wound lethal 2 a knife`."""

    # The first is in the chat's menu, and so in Latin letters.
    names: Sequence[str]
    title: str
    action: Action
    # (sheet, table) -> the ways to take it, each with its input.
    ways: Callable[[Any, AnyTable], Sequence[Way]] = lambda sheet, table: ()
    # With no way named, the player is asked which, if there are several.
    asks: bool = False
    # The input when no way is named, and it does not ask.
    usual: Fields = field(default_factory=dict)
    # The field that a number multiplies, and the one that takes the words left over.
    count: str = ""
    note: str = ""
    # (a roll's result, as the reader may see it) -> whether to offer this under the roll.
    after: Callable[[Fields], bool] = lambda result: False

    def read(self, typed: Typed, sheet: Any, table: AnyTable) -> tuple[Way | None, Fields]:
        """The way that is named, if any, and the fields of the number and the note."""
        ways, way = self.ways(sheet, table), None
        count = self.count and typed.take(_COUNT)
        misspelt = not self.note and near_misses(typed.text, typed.at, ways)
        if misspelt or hits(typed.text, typed.at, ways):
            way = typed.name([Named(each.names, each, each.key) for each in ways])
        count = count or (self.count and typed.take(_COUNT))
        fields: Fields = {self.count: int(count["count"])} if count else {}
        marked = typed.take(_HASH)
        if typed.rest and not (self.note and (marked or typed.rest[0].isalpha())):
            if names := ", ".join(each.to(typed.language) for each in ways):
                message = _("This command takes one of these: %(names)s. It cannot use %(place)s")
                raise typed.mistake(message, names=names)
            raise typed.mistake(_("This command cannot use that: %(place)s"))
        return way, fields | ({self.note: typed.rest} if typed.rest else {})

    def input_for(self, way: Way | None, fields: Fields) -> Fields:
        given = way.meaning if way else self.usual
        if self.count in fields:
            fields = fields | {self.count: fields[self.count] * given.get(self.count, 1)}
        return given | fields


@dataclass(frozen=True)
class Books:
    commands: Sequence[BookCommand] = ()
    # For the help: the roll commands of its own, each with its synonyms, and what they do.
    rolls: Mapping[tuple[str, ...], str] = field(default_factory=dict)
    # Those of them that make no sense without a sheet.
    on_sheet: Collection[str] = ()
    # Of rolls by name.
    examples: Sequence[str] = ()
    # The turning points that a player confirms first, and what they are told.
    warnings: Mapping[str, str] = field(default_factory=dict)
