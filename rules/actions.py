"""Declaring a rule as an action. Its routes and its API entry derive from the declaration."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from typing import Any, Literal, get_args, get_type_hints

from pydantic import ValidationError

from rules.dice import Dice
from rules.refusals import BadInput, Refusal
from rules.refusals import gettext_noop as _
from rules.results import Forecast, Result, Roll
from rules.table import Table
from rules.values import Value


class Right(Enum):
    """Who may take an action. The GM may take any."""

    PLAY = auto()  # the owner, once the sheet is approved
    EDIT = auto()  # the owner, approved or not
    CORRECT = auto()  # the owner, only until it is approved
    GM = auto()


AnyTable = Table[Any, Any, Any]
Rule = Callable[[Any, Any, AnyTable, Dice], tuple[Any, Result]]
Need = Callable[[Any, AnyTable], None]
Odds = Callable[[Any, Any, AnyTable], Forecast]
Risks = Callable[[Any, Any, AnyTable], dict[str, Fraction]]
Reach = Literal["character", "session", "campaign"]


@dataclass(frozen=True)
class Action:
    rule: Rule
    input: type[Value]
    result: type[Result]
    right: Right
    needs: Sequence[Need] = ()
    odds: Odds | None = None
    # A character's rule takes and returns its sheet; the others a Party.
    reach: Reach = "character"
    # A throw that makes the character. Only those who read the sheet see it, and it stands.
    creation: bool = False
    # It builds on `table.last_roll`, and so keeps that roll's secrets.
    follows: bool = False
    # It can be taken only when a result awaits it.
    answers: bool = False
    # It deals what a character begins a session with, so a recap starts after it.
    deals: bool = False
    # It is bookkeeping, as every edit of a sheet is, so the log folds a run of them.
    quiet: bool = False
    # The side effects that are told even when the odds are withheld. Neither they nor their
    # refusals may turn on the fields in `System.difficulty`.
    risks: Risks | None = None
    # When a player may undo it. If left out: a play that changed the sheet or answered a roll, only
    # at once, as a slip; anything else at any time. The GM always may.
    undo: Literal["at_once", "any_time"] | None = None
    # Fields of the sheet. If it has changed one of them, only the GM may undo it.
    gm_undoes: Sequence[str] = ()
    # It ends a draft, and so makes the character one of the others' `fellows`.
    finishes: bool = False
    # "build" if it can change what `System.build` gives, and "state" if it never does.
    changes: Literal["build", "state"] | None = None
    # Its dice tell how the roll that it follows went, so after a hidden difficulty it is blind.
    betrays: bool = False

    @property
    def builds(self) -> bool:
        """One that does not say is taken to, unless it is play."""
        return self.changes == "build" if self.changes else self.right is not Right.PLAY

    @property
    def name(self) -> str:
        return self.rule.__name__

    @property
    def throws(self) -> bool:
        return issubclass(self.input, Roll)

    @property
    def becomes_last_roll(self) -> bool:
        return self.throws and not self.creation

    def binds(self, had_effects: bool) -> bool:
        """Whether a player may undo it only at once."""
        return self.undo == "at_once" if self.undo else self.right is Right.PLAY and had_effects

    def require(self, subject: object, table: AnyTable) -> None:
        """Raise the refusal that holds whatever the input is. Pages disable buttons by it."""
        for need in self.needs:
            need(subject, table)

    def foresee(self, sheet: Any, asked: Value, table: AnyTable, withheld: bool) -> Forecast:
        """The odds, or only the risks for someone from whom the difficulty is hidden."""
        assert self.odds is not None
        self.require(sheet, table)
        if withheld:
            return Forecast(None, self.risks(sheet, asked, table) if self.risks else {})
        return self.odds(sheet, asked, table)

    def __call__(self, subject: Any, asked: Value, table: AnyTable, dice: Dice) -> tuple[Any, Any]:
        self.require(subject, table)
        try:
            return self.rule(subject, asked, table, dice)
        except ValidationError as error:
            # Each field was fine, but the sheet that they would make is not. Its validator's own
            # refusal, such as "Humans have no Hunger", is the rule's answer.
            cause = error.errors()[0].get("ctx", {}).get("error")
            if isinstance(cause, Refusal):
                raise cause from None
            raise BadInput("invalid", _("This value is not allowed.")) from error


def action(right: Right = Right.PLAY, **options: Any) -> Callable[[Rule], Action]:
    """Declare `(sheet, asked, table, dice) -> (sheet, result)`, with any of Action's options."""

    def declare(rule: Rule) -> Action:
        types = get_type_hints(rule)
        return Action(rule, types["asked"], get_args(types["return"])[1], right, **options)

    return declare


def table_action(
    reach: Reach, *, needs: Sequence[Need] = (), changes: Literal["build", "state"] = "state"
) -> Callable[[Rule], Action]:
    """Declare the GM's `(party, asked, table, dice) -> (party, result)`.

    Every member sees its result, so that must hold nothing from a sheet.
    """
    return action(Right.GM, reach=reach, needs=needs, changes=changes)
