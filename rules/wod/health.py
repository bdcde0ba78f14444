"""Filling and clearing the health track."""

from collections import Counter
from typing import Annotated, get_args

from pydantic import Field

from rules.actions import action
from rules.dice import Dice
from rules.refusals import Refusal
from rules.refusals import gettext_noop as _
from rules.results import Result
from rules.values import Line, Value
from rules.wod.house_rules import Table
from rules.wod.rows import Harm
from rules.wod.sheet import Health, Sheet

LIGHTEST_FIRST: list[Harm] = list(get_args(Harm))
Amount = Annotated[int, Field(ge=1, le=50)]


class Damage(Value):
    kind: Harm = "bashing"
    levels: Amount = 1
    note: Line = ""


class Healing(Value):
    kind: Harm | None = Field(default=None, description="The lightest there is, if left out.")
    levels: Amount = 1


class HealthChange(Result):
    kind: Harm
    levels: int
    health: Health
    penalty: int | None = Field(description="Null when incapacitated.")


class Damaged(HealthChange):
    note: str

    def turning_points(self) -> list[str]:
        return ["incapacitated"] if self.penalty is None else []


def can_be_hurt(sheet: Sheet, table: Table) -> None:
    if sheet.health.aggravated == sheet.health.boxes:
        raise Refusal("track_full", _("Every box already holds aggravated damage."))


def is_hurt(sheet: Sheet, table: Table) -> None:
    if not sheet.health.filled:
        raise Refusal("unhurt", _("There is no damage to heal."))


def _struck(health: Health, harm: Harm) -> Health:
    boxes = health.filled
    if not health.free:
        # The lightest box gets a step worse, or as bad as the blow if that is worse still.
        worse: Harm = "lethal" if boxes.pop() == "bashing" else "aggravated"
        harm = max(harm, worse, key=LIGHTEST_FIRST.index)
    return Health.model_validate({"extra": health.extra, **Counter([*boxes, harm])})


@action(needs=[can_be_hurt], undo="any_time", changes="state")
def damage(sheet: Sheet, asked: Damage, table: Table, dice: Dice) -> tuple[Sheet, Damaged]:
    """Take damage. On a full track it worsens the lightest box."""
    health = sheet.health
    for _level in range(asked.levels):
        health = _struck(health, asked.kind)
    return sheet.but(health=health), Damaged(**dict(asked), health=health, penalty=health.penalty)


@action(needs=[is_hurt], undo="any_time", changes="state")
def heal(sheet: Sheet, asked: Healing, table: Table, dice: Dice) -> tuple[Sheet, HealthChange]:
    """Clear boxes of one kind of damage."""
    kind = asked.kind or sheet.health.filled[-1]
    taken = sheet.health.filled.count(kind)
    if not taken:
        raise Refusal("unhurt", _("There is no damage of that kind."))
    levels = min(asked.levels, taken)
    health = sheet.health.but(**{str(kind): taken - levels})
    healed = HealthChange(kind=kind, levels=levels, health=health, penalty=health.penalty)
    return sheet.but(health=health), healed
