"""What the GM's dashboard shows of a character, and when it should stand out."""

from rules.ghouls.house_rules import Table
from rules.ghouls.hunger import LARGEST, SMALLEST
from rules.ghouls.sheet import WOUNDS_TO_GO_OUT, HungerDie, Kind, Sheet, Wound
from rules.results import Tracks
from rules.system import Gauge


class Card(Tracks):
    kind: Kind
    hunger_die: HungerDie | None
    frenzy: bool
    kagune_active: bool
    wounds: list[Wound]
    out: bool


def tracks(sheet: Sheet, table: Table) -> Card:
    alert = "calm"
    if sheet.frenzy or sheet.out:
        alert = "alarm"
    elif sheet.hunger_die == SMALLEST or len(sheet.wounds) == WOUNDS_TO_GO_OUT - 1:
        alert = "danger"
    shown = {name: value for name, value in sheet if name in Card.model_fields}
    return Card.model_validate({"alert": alert, **shown})


def gauges(sheet: Sheet) -> dict[str, Gauge]:
    hunger = {"hunger_die": Gauge(sheet.hunger_die, LARGEST)} if sheet.hunger_die else {}
    return hunger | {"wounds": Gauge(len(sheet.wounds), WOUNDS_TO_GO_OUT)}
