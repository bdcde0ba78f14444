"""What the GM's dashboard shows of a character, and when it should stand out."""

from rules.ghouls.house_rules import Table
from rules.ghouls.hunger import LARGEST, SMALLEST
from rules.ghouls.sheet import Attributes, HungerDie, Kind, Quality, Sheet, Wound
from rules.results import Tracks
from rules.system import Gauge


class Card(Tracks):
    kind: Kind
    hunger_die: HungerDie | None
    frenzy: bool
    kagune_active: bool
    wounds: list[Wound]
    wound_limit: int
    out: bool
    attributes: Attributes
    qualities: list[Quality]


def tracks(sheet: Sheet, table: Table) -> Card:
    alert = "calm"
    if sheet.frenzy or sheet.out:
        alert = "alarm"
    elif sheet.hunger_die == SMALLEST or 0 < len(sheet.wounds) == sheet.wound_limit - 1:
        alert = "danger"
    shown = {name: value for name, value in sheet if name in Card.model_fields}
    return Card.model_validate({"alert": alert, **shown})


def gauges(sheet: Sheet) -> dict[str, Gauge]:
    hunger = {"hunger_die": Gauge(sheet.hunger_die, LARGEST)} if sheet.hunger_die else {}
    return hunger | {"wounds": Gauge(len(sheet.wounds), sheet.wound_limit)}
