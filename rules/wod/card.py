"""What the GM's dashboard shows of a character, and when it should stand out."""

from pydantic import Field

from rules.results import Tracks
from rules.system import Gauge
from rules.wod.forms import in_form
from rules.wod.house_rules import Table
from rules.wod.names import HOLD_QUINTESSENCE, GameLine, usual_pools
from rules.wod.rows import Pool
from rules.wod.sheet import Attributes, Form, Health, Sheet, Willpower
from rules.wod.spending import awaits_throw, taken_over, tally_of


class Card(Tracks):
    line: GameLine
    willpower: Willpower
    health: Health
    penalty: int | None = Field(description="Null when incapacitated.")
    pool: Pool | None = Field(description="The line's main pool.")
    nature_used: bool | None = Field(description="In this module. Null outside one.")
    quintessence_used: bool | None = Field(description="Null too for a line that cannot use it.")
    taken_over: bool = Field(description="The Storyteller has control.")
    awaits_throw: bool = Field(description="Starting Willpower is yet to be thrown.")
    attributes: Attributes
    form: Form | None = Field(description="A werewolf's.")
    in_form: dict[str, int] = Field(description="The Attributes, as the form has changed them.")
    blood_a_turn: int | None = Field(description="By the generation. It is not enforced.")


def main_pool(sheet: Sheet) -> Pool | None:
    pools = [*filter(None, map(sheet.pool, usual_pools(sheet.line))), *sheet.pools]
    return next((pool for pool in pools if pool.boxes), None)


def tracks(sheet: Sheet, table: Table) -> Card:
    points, penalty = sheet.willpower.points, sheet.health.penalty
    tally = tally_of(sheet, table)
    return Card(
        alert="alarm" if points == 0 or penalty is None else "danger" if points == 1 else "calm",
        line=sheet.line,
        willpower=sheet.willpower,
        health=sheet.health,
        penalty=penalty,
        pool=main_pool(sheet),
        nature_used=tally.nature if tally else None,
        quintessence_used=tally.quintessence if tally and sheet.line in HOLD_QUINTESSENCE else None,
        taken_over=taken_over(sheet, table),
        awaits_throw=awaits_throw(sheet, table),
        attributes=sheet.attributes,
        form=sheet.form if sheet.line == "werewolf" else None,
        in_form=in_form(sheet),
        blood_a_turn=vitae.a_turn if (vitae := sheet.vitae) else None,
    )


def gauges(sheet: Sheet) -> dict[str, Gauge]:
    return {
        "willpower": Gauge(sheet.willpower.points, sheet.willpower.rating),
        "damage_taken": Gauge(len(sheet.health.filled), sheet.health.boxes),
    }
