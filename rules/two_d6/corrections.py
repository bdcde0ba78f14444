"""The GM setting the parts of a sheet that a player cannot edit."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from rules.actions import Right, action
from rules.corrections import Corrected
from rules.dice import Dice
from rules.two_d6.house_rules import Table
from rules.two_d6.sheet import Force, Level, Sheet, Speed, finished
from rules.two_d6.sides import no_force
from rules.two_d6.stats import Rating, Stats
from rules.values import Line, Value, refuse_stale


def _decimal(typed: object) -> object:
    """A form sends text, and in Russian the half comes after a comma."""
    if isinstance(typed, str) and re.fullmatch(r"\d{1,9}([.,]\d{1,9})?", typed):
        return float(typed.replace(",", "."))
    return typed


class Correction(Value):
    level: Level | None = None
    stats: Stats = Field(
        default=Stats(), description="Only those given change. Midichlorians at 0 or null are lost."
    )
    force_maximum: Rating | None = Field(
        default=None, description="While it equals Midichlorians, it follows them."
    )
    speed: Annotated[Speed, BeforeValidator(_decimal)] | None = Field(
        default=None, description="In m/s. 0 goes back to the formula."
    )
    race: Line | None = None
    profession: Line | None = None
    base: Line | None = Field(default=None, description="What `race` or `profession` held before.")


@action(Right.CORRECT, needs=[finished], changes="build")
def correct(sheet: Sheet, asked: Correction, table: Table, dice: Dice) -> tuple[Sheet, Corrected]:
    """Set level, stats, the Force maximum or Speed. For the GM, and an owner awaiting approval."""
    changes = asked.given("stats", "force_maximum", "speed", "base")
    for text in changes.keys() - {"level"}:
        refuse_stale(asked.base, getattr(sheet, text))
    if asked.speed is not None:
        changes["speed_override"] = asked.speed or None
    ratings = asked.stats.model_dump(exclude_unset=True)
    if ratings.get("midichlorians") == 0:
        ratings["midichlorians"] = None
    stats = sheet.stats.but(**ratings)
    corrected = sheet.but(stats=stats, force=_force(sheet, stats, asked.force_maximum), **changes)
    before, after = _fields(sheet), _fields(corrected)
    return corrected, Corrected.among(before, before, after)


def _force(sheet: Sheet, stats: Stats, maximum: int | None) -> Force | None:
    if stats.midichlorians is None:
        if maximum is not None:
            raise no_force()
        return None
    old = sheet.force
    if maximum is None:
        own = old and old.maximum != sheet.stats.midichlorians
        maximum = old.maximum if old and own else stats.midichlorians
    return Force(points=min(old.points, maximum) if old else maximum, maximum=maximum)


def _fields(sheet: Sheet) -> dict[str, Any]:
    return {
        **sheet.model_dump(include={"race", "profession", "level"}),
        **dict(sheet.stats),
        "force_maximum": sheet.force.maximum if sheet.force else None,
        "speed": sheet.speed_override,
    }
