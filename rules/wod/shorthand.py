"""Free rolls as these tables type them: `5 7 text` is a pool, a difficulty and a comment."""

import re
from typing import Self

from pydantic import Field

from rules.dice import MAX_POOL, Dice
from rules.refusals import BadInput
from rules.refusals import gettext_noop as _
from rules.results import Sight
from rules.wod.house_rules import Table
from rules.wod.rolls import Thrown
from rules.wod.throws import HARDEST, USUAL_DIFFICULTY, Throw, cast

_SHORTHAND = re.compile(
    r"(?:/r\s*)?(?P<pool>[0-9]{1,9})(?:\s+(?P<difficulty>[0-9]{1,9}))?(?:\s+(?P<comment>.*))?",
    re.IGNORECASE | re.DOTALL,
)
# What follows the numbers when they are the start of an expression: `2 d6`, `5 + 7`, `5 7d6`.
_MORE_ARITHMETIC = re.compile(
    r"[-+*/×()!%−–]|[0-9]*\s*(?:[dкд]|k[hl]?)\s*(?:[0-9%]|$)", re.IGNORECASE
)


class FreePool(Thrown):
    total: int | None = Field(description="The successes.")

    def seen(self, sight: Sight) -> Self:
        return self if sight.difficulty else super().seen(sight).but(total=None)


def shorthand(text: str, table: Table, dice: Dice) -> tuple[FreePool, str] | None:
    typed = _SHORTHAND.fullmatch(text.strip())
    if typed is None:
        return None
    comment = typed["comment"] or ""
    # In `5 7x` the 7 may be meant as the difficulty, so it is not taken for a comment.
    if _MORE_ARITHMETIC.match(comment) or (comment[:1].isdigit() and not typed["difficulty"]):
        return None
    pool, difficulty = int(typed["pool"]), int(typed["difficulty"] or USUAL_DIFFICULTY)
    if not 1 <= pool <= MAX_POOL:
        message = _("The first number is the pool: from 1 to %(limit)s dice.")
        raise BadInput("invalid", message, field="expression", limit=MAX_POOL)
    if not 2 <= difficulty <= HARDEST:
        message = _("The second number is the difficulty: from 2 to 10.")
        raise BadInput("invalid", message, field="expression")
    read = cast(Throw(pool=pool, difficulty=difficulty), table.house_rules, dice)
    result = FreePool(
        **dict(read), pool=pool, difficulty=difficulty, tens="plain", total=read.successes
    )
    return result, comment
