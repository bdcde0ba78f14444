"""Force points, spent and restored by hand."""

from typing import Annotated

from pydantic import Field

from rules.actions import action
from rules.dice import Dice
from rules.refusals import Refusal
from rules.refusals import gettext_noop as _
from rules.results import Result
from rules.two_d6.house_rules import Table
from rules.two_d6.sheet import Force, Sheet, finished
from rules.two_d6.sides import no_force
from rules.two_d6.stats import MOST
from rules.values import Value


class Points(Value):
    points: Annotated[int, Field(ge=1, le=MOST)] = 1


class ForceResult(Result):
    change: int
    force: Force


def _pool(sheet: Sheet) -> Force:
    if sheet.force is None:
        raise no_force()
    return sheet.force


def _too_few() -> Refusal:
    return Refusal("not_enough_force", _("There are not enough Force points."))


def has_points(sheet: Sheet, table: Table) -> None:
    if not _pool(sheet).points:
        raise _too_few()


def has_room(sheet: Sheet, table: Table) -> None:
    if _pool(sheet).points == _pool(sheet).maximum:
        raise Refusal("force_full", _("The Force pool is full."))


@action(needs=[finished, has_points], undo="any_time", changes="state")
def spend_force(sheet: Sheet, asked: Points, table: Table, dice: Dice) -> tuple[Sheet, ForceResult]:
    """Spend Force points."""
    if asked.points > _pool(sheet).points:
        raise _too_few()
    return _changed(sheet, -asked.points)


@action(needs=[finished, has_room], undo="any_time", changes="state")
def restore_force(
    sheet: Sheet, asked: Points, table: Table, dice: Dice
) -> tuple[Sheet, ForceResult]:
    """Restore Force points, up to the maximum."""
    pool = _pool(sheet)
    return _changed(sheet, min(asked.points, pool.maximum - pool.points))


def _changed(sheet: Sheet, change: int) -> tuple[Sheet, ForceResult]:
    pool = _pool(sheet).but(points=_pool(sheet).points + change)
    return sheet.but(force=pool), ForceResult(change=change, force=pool)
