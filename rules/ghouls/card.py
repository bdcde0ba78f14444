"""What the GM's dashboard shows of a character, and when it should stand out."""

from rules.ghouls.hunger import SMALLEST
from rules.ghouls.sheet import WOUNDS_TO_GO_OUT, HungerDie, Kind, Sheet, Wound
from rules.system import Tracks


class Card(Tracks):
    kind: Kind
    hunger_die: HungerDie | None
    frenzy: bool
    kagune_active: bool
    wounds: list[Wound]
    out: bool


def tracks(sheet: Sheet) -> Card:
    alert = "calm"
    if sheet.frenzy or sheet.out:
        alert = "alarm"
    elif sheet.hunger_die == SMALLEST or len(sheet.wounds) == WOUNDS_TO_GO_OUT - 1:
        alert = "danger"
    shown = {name: value for name, value in sheet if name in Card.model_fields}
    return Card.model_validate({"alert": alert, **shown})
