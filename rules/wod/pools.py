"""The line's own pools and traits: Blood, Rage, Arete and the like."""

from pydantic import Field

from rules.actions import Right, action
from rules.dice import Dice
from rules.refusals import Forbidden, Refusal
from rules.refusals import gettext_noop as _
from rules.results import Result
from rules.values import Id, Line, Value, added, find, refuse_stale, removed, replaced
from rules.wod.house_rules import Table
from rules.wod.names import POOLS
from rules.wod.rows import MAX_BOXES, About, Boxes, Dots, Pool, usual_pool
from rules.wod.sheet import Sheet
from rules.wod.traits import NewRow, second_row


class NewPool(NewRow):
    dots: Dots | None = None
    boxes: Boxes | None = None


class WhichPool(Value):
    pool: Id


class PoolEdit(WhichPool):
    name: Line | None = None
    dots: Dots | None = None
    boxes: Boxes | None = None
    points: Boxes | None = None
    description: About | None = None
    base: About | None = Field(default=None, description="The description if given, or the name.")


class PoolChange(WhichPool):
    by: int = Field(ge=-MAX_BOXES, le=MAX_BOXES, description="Points gained, or spent if negative.")


class PoolResult(Result):
    pool: Pool
    was: Pool | None = None


def _refuse_second(sheet: Sheet, new: Pool) -> None:
    usual = usual_pool(new)
    if usual and usual in (usual_pool(pool) for pool in sheet.pools if pool.id != new.id):
        raise second_row("name" if new.name else "usual")


def _put(sheet: Sheet, old: Pool, new: Pool) -> tuple[Sheet, PoolResult]:
    if new.name != old.name:
        _refuse_second(sheet, new)
    return sheet.but(pools=replaced(sheet.pools, new)), PoolResult(pool=new, was=old)


def blood_is_set(sheet: Sheet) -> bool:
    """Whether its boxes come from the generation or from the GM, and so are not the player's."""
    return sheet.vitae is not None or sheet.blood_overridden


def _sizing_blood(sheet: Sheet, boxes: int, table: Table) -> Sheet:
    if not blood_is_set(sheet):
        return sheet
    if not table.gm:
        message = _("The generation sets Blood. Only the Storyteller can give it other boxes.")
        raise Forbidden("blood_by_generation", message, field="boxes")
    return sheet.but(blood_overridden=sheet.vitae is not None and boxes != sheet.vitae.blood)


@action(Right.EDIT, changes="build")
def add_pool(sheet: Sheet, asked: NewPool, table: Table, dice: Dice) -> tuple[Sheet, PoolResult]:
    """Add a pool of boxes, a rating in dots, or both in one."""
    pool = Pool(id=asked.id_among(list(POOLS)), **asked.given("usual"))
    _refuse_second(sheet, pool)
    if usual_pool(pool) == "blood" and (vitae := sheet.vitae):
        sheet = sheet.but(blood_overridden=False)
        if asked.boxes in (None, vitae.blood):
            pool = pool.but(boxes=vitae.blood)
        else:
            sheet = _sizing_blood(sheet, pool.boxes, table)
    return sheet.but(pools=added(sheet.pools, pool)), PoolResult(pool=pool)


@action(Right.EDIT, changes="build")
def edit_pool(sheet: Sheet, asked: PoolEdit, table: Table, dice: Dice) -> tuple[Sheet, PoolResult]:
    """Set a pool's name, dots, boxes, points or description. Virtues and Renown are pools too."""
    old = find(sheet.pools, asked.pool, "pool")
    refuse_stale(asked.base, old.name if asked.description is None else old.description)
    changes = asked.given("pool", "base")
    kept = min(old.points, changes.get("boxes", old.boxes))
    new = old.but(**{"points": kept} | changes)
    if new.dots != old.dots:
        new.require_virtues_range()
    if new.boxes != old.boxes and usual_pool(old) == "blood":
        sheet = _sizing_blood(sheet, new.boxes, table)
    return _put(sheet, old, new)


@action(undo="any_time", changes="state")
def change_pool(
    sheet: Sheet, asked: PoolChange, table: Table, dice: Dice
) -> tuple[Sheet, PoolResult]:
    """Spend or gain points of a pool. A gain stops at the last box."""
    old = find(sheet.pools, asked.pool, "pool")
    if old.points + asked.by < 0:
        raise Refusal("pool_empty", _("The pool has too few points."))
    if asked.by > 0 and old.points == old.boxes:
        raise Refusal("pool_full", _("The pool is already full."))
    return _put(sheet, old, old.but(points=min(old.points + asked.by, old.boxes)))


@action(Right.EDIT, changes="build")
def remove_pool(
    sheet: Sheet, asked: WhichPool, table: Table, dice: Dice
) -> tuple[Sheet, PoolResult]:
    """Remove a pool."""
    pool = find(sheet.pools, asked.pool, "pool")
    return sheet.but(pools=removed(sheet.pools, pool)), PoolResult(pool=pool)
