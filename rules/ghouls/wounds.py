"""Wounds. Three do nothing, and the fourth takes the character out of the story."""

from pydantic import Field

from rules.actions import Right, action
from rules.dice import Dice
from rules.ghouls.house_rules import Table
from rules.ghouls.sheet import WOUNDS_TO_GO_OUT, Sheet, Wound, WoundKind
from rules.refusals import Forbidden, Refusal
from rules.refusals import gettext_noop as _
from rules.results import Result
from rules.values import Id, Line, Value, find, refuse_stale, removed, replaced


class NewWound(Value):
    kind: WoundKind = "body"
    note: Line = ""


class Healing(Value):
    wound: Id | None = Field(default=None, description="The latest, if left out.")


class WoundEdit(Value):
    wound: Id
    kind: WoundKind | None = None
    note: Line | None = None
    base: Line | None = None


class WoundResult(Result):
    wound: Wound
    wounds: int
    limit: int = WOUNDS_TO_GO_OUT
    out: bool


class Wounded(WoundResult):
    def turning_points(self) -> list[str]:
        return ["out"] if self.out else []


def in_the_story(sheet: Sheet, table: Table) -> None:
    if sheet.out:
        raise Refusal("out", _("The character is out of the story until the GM heals a Wound."))


def can_be_healed(sheet: Sheet, table: Table) -> None:
    if not sheet.wounds:
        raise Refusal("no_wounds", _("There are no Wounds to heal."))
    if sheet.out and not table.gm:
        raise Forbidden("gm_only", _("Only the GM can bring back a character who is out."))


def refuse_another_limit(limit: int) -> None:
    if limit != WOUNDS_TO_GO_OUT:
        message = _("A player's character goes out with the fourth Wound.")
        raise Refusal("npcs_only", message, field="wound_limit")


@action(needs=[in_the_story], undo="any_time", gm_undoes=["out"], changes="state")
def wound(sheet: Sheet, asked: NewWound, table: Table, dice: Dice) -> tuple[Sheet, Wounded]:
    """Take a Wound."""
    taken = Wound(kind=asked.kind, note=asked.note)
    sheet, result = _left_with([*sheet.wounds, taken], sheet, taken)
    return sheet, Wounded(**dict(result))


@action(needs=[can_be_healed], undo="any_time", changes="state")
def heal(sheet: Sheet, asked: Healing, table: Table, dice: Dice) -> tuple[Sheet, WoundResult]:
    """Heal a Wound. Only the GM can when the character is out."""
    healed = find(sheet.wounds, asked.wound, "wound") if asked.wound else sheet.wounds[-1]
    return _left_with(removed(sheet.wounds, healed), sheet, healed)


@action(Right.EDIT, changes="state")
def edit_wound(
    sheet: Sheet, asked: WoundEdit, table: Table, dice: Dice
) -> tuple[Sheet, WoundResult]:
    """Change a Wound's kind or note."""
    old = find(sheet.wounds, asked.wound, "wound")
    refuse_stale(asked.base, old.note)
    new = old.but(**asked.given("wound", "base"))
    return _left_with(replaced(sheet.wounds, new), sheet, new)


def _left_with(wounds: list[Wound], sheet: Sheet, about: Wound) -> tuple[Sheet, WoundResult]:
    out = len(wounds) == sheet.wound_limit
    result = WoundResult(wound=about, wounds=len(wounds), limit=sheet.wound_limit, out=out)
    return sheet.but(wounds=wounds, out=out), result
