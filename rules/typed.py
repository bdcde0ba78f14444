"""Reading a roll that names things on a sheet. The roll box and the chat bot share it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from rules.actions import AnyTable
from rules.naming import TELLING, WORD, Fit, Hit, Named, hits, near_misses
from rules.notation.clues import Clue
from rules.notation.expression import mistake
from rules.notation.labels import label_of
from rules.notation.reading import refuse_long
from rules.refusals import BadInput
from rules.refusals import gettext_noop as _
from rules.upgrades import Fields
from rules.values import Value, fold

T = TypeVar("T")

ROLL_COMMANDS = ("r", "roll", "dice", "р")
MAX_CHOICES = 8

# `/d20` is a die to other bots, so it is no command.
COMMAND = re.compile(r"\s*(?:/(?!d[0-9])(?P<name>[^\W\d]+)\s*)?", re.IGNORECASE)
_NAME = re.compile(r"""["«“]?[^\W\d_]""")
_NOTATION = re.compile(r"[-+−–(0-9]|[dкд]\s*[0-9%]|$", re.IGNORECASE)
_SIGN = re.compile(r"\s*(?:(?P<plus>\+)\s*|[-−–](?:\s*(?=[0-9])|(?=[^\W\d])))")
_NUMBER = re.compile(r"[0-9]+(?!\w)")
_DASH = re.compile(r"\s+[-–—](?=\s+[^\s0-9])")
_JOINING = re.compile(r",?\s+(?:[-–—]|и|со?|плюс|and|with|plus)\s+", re.IGNORECASE)
# A label often begins with one of these, and so do the names of traits.
_SMALL_WORDS = {"под", "над", "при", "про", "без", "для", "the", "for", "off", "out", "per"}


@dataclass(frozen=True)
class TypedRoll:
    action: str  # its name in the system
    input: Fields = field(default_factory=dict)

    def but(self, **fields: object) -> "TypedRoll":
        return TypedRoll(self.action, self.input | fields)

    def adding(self, name: str, item: object) -> "TypedRoll":
        return self.but(**{name: [*self.input.get(name, []), item]})


@dataclass
class Typed:
    """A text, and how far it has been read."""

    text: str
    language: str = "en"
    saved: Sequence[Named[TypedRoll]] = ()
    # A bare pool is to be rolled as the sheet would, so that it can be retried.
    on_sheet: bool = False
    # The GM's request may have named the pool.
    answering: bool = False

    def __post_init__(self) -> None:
        refuse_long(self.text)
        start = COMMAND.match(self.text)
        assert start, "Every part of the pattern is optional."
        self.command, self.at = (start["name"] or "r").lower(), start.end()

    @property
    def rest(self) -> str:
        return self.text[self.at :].strip()

    @property
    def is_plain(self) -> bool:
        return self.command in ROLL_COMMANDS

    @property
    def begins_with_a_name(self) -> bool:
        """Whatever the dice notation could read stays the notation's."""
        return not self.begins_with_dice and bool(_NAME.match(self.rest) or self._saved())

    @property
    def begins_with_dice(self) -> bool:
        return bool(_NOTATION.match(self.rest))

    def _saved(self) -> TypedRoll | None:
        whole = fold(self.rest).split()
        return next((s.meaning for s in self.saved if fold(s.names[0]).split() == whole), None)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def sign(self) -> int:
        """1 or -1 if a sign comes next, and otherwise 0."""
        found = self.take(_SIGN)
        return 0 if found is None else 1 if found["plus"] else -1

    def number(self) -> int | None:
        found = self.take(_NUMBER)
        return int(found[0]) if found else None

    def first(self, among: Sequence[Named[TypedRoll]]) -> TypedRoll:
        """The roll that the first name begins: one of these, or a saved one."""
        if saved := self._saved():
            self.at = len(self.text)
            return saved
        # With more after it, a trait is meant, and not the roll that was saved under its name.
        taken = {fold(name) for named in among for name in named.names}
        return self.name([*among, *(s for s in self.saved if fold(s.names[0]) not in taken)])

    def name(self, among: Sequence[Named[T]]) -> T:
        found = hits(self.text, self.at, among)
        word = WORD.search(self.text, self.at)
        if len(found) == 1 and word and (len(word[0]) > 1 or found[0].fit is Fit.WHOLE):
            self.at = found[0].end
            return found[0].named.meaning
        if found := found or near_misses(self.text, self.at, among):
            raise self._unclear(found[:MAX_CHOICES])
        message = _("This is neither dice, such as 2d6, nor a name on the sheet: %(place)s")
        raise self.mistake(message)

    def label(self, names: Sequence[Named[T]] = (), clues: Sequence[Clue] = ()) -> Fields:
        """What is left, as a roll's field. It may not begin with one of these names."""
        self.refuse_name(names)
        self.take(_DASH)
        label = label_of(self.text, self.at, clues)
        return {"label": label} if label else {}

    def refuse_name(self, names: Sequence[Named[T]]) -> None:
        """A name with no sign before it would pass for the label, and be left out of the roll."""
        joined = _JOINING.match(self.text, self.at)
        at = joined.end() if joined else len(self.text) - len(self.text[self.at :].lstrip())
        word = WORD.match(self.text, at)
        telling = word is not None and len(word[0]) >= TELLING and fold(word[0]) not in _SMALL_WORDS
        likely = (
            hit.fit is Fit.WHOLE
            or (telling and hit.fit is Fit.BEGINNING)
            or not re.search(r"[^\W\d]", self.text[hit.end :])
            for hit in hits(self.text, at, names)
        )
        if any(likely) or (telling and near_misses(self.text, at, names, cutoff=0.8)):
            message = _("Put + before this to roll it, or # to make it the label: %(place)s")
            raise self.mistake(message, at)

    def mistake(self, message: str, at: int | None = None, **values: object) -> BadInput:
        place = self.at if at is None else at
        return mistake("unclear_expression", message, self.text, place, **values)

    def _unclear(self, found: list[Hit[T]]) -> BadInput:
        names = [hit.named.to(self.language) for hit in found]
        furthest, choices = max(hit.end for hit in found), []
        for name, hit in zip(names, found, strict=True):
            written = hit.named.key if names.count(name) > 1 and hit.named.key else name
            gap = " #" if hit.end < furthest else ""
            whole = f"{self.text[: self.at]}{written}{gap}{self.text[hit.end :]}"
            choices.append({"name": name, "expression": whole})
        return choose(choices, self.at)


def choose(choices: list[dict[str, str]], at: int) -> BadInput:
    """A refusal that lists each `name` that may be meant, with the `expression` that says so."""
    return BadInput(
        "unclear_name",
        _("Which do you mean: %(names)s?"),
        field="expression",
        extra={"position": at, "choices": choices},
        names=", ".join(choice["name"] for choice in choices),
    )


def saved_only(typed: Typed, sheet: Value, table: AnyTable) -> TypedRoll | str | None:
    """For a system that names nothing of its own."""
    if not (typed.is_plain and typed.begins_with_a_name):
        return None
    return typed.first([]).but(**typed.label())
