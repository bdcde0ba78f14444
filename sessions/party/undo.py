"""Putting back a character's sheet, its counters, its name and who may read it."""

from typing import Any

from characters.counters import Counter
from characters.sizes import refuse_growth
from rules.system import System
from rules.values import Name
from sessions.archive.checks import any_value, checked, columns
from sessions.archive.rows import require
from sessions.core.access import read_seat
from sessions.core.changes import store_sheet
from sessions.core.feature import Part
from sessions.core.roles import Viewer
from sessions.engine.builds import needs_approvals, refuse_undoing_a_build
from sessions.engine.seating import rename
from sessions.engine.undo import with_fields
from sessions.party.characters import set_openness


def _read_sheet(character_id: str) -> dict[str, Any]:
    return read_seat(character_id).character.read_sheet().model_dump(mode="json")


def _restore_sheet(character_id: str, fields: dict[str, Any], viewer: Viewer) -> None:
    seat = read_seat(character_id)
    sheet = seat.character.read_sheet()
    restored = with_fields(sheet, fields)
    seat.character.rules.check_undo(sheet, restored)
    if needs_approvals(seat, viewer):
        refuse_undoing_a_build(seat, sheet, restored)
    store_sheet(seat, sheet, restored)


def _restore_counters(character_id: str, fields: dict[str, Any], viewer: Viewer) -> None:
    character = read_seat(character_id).character
    counters = {counter["id"]: counter for counter in character.counters} | fields
    character.counters = [counter for counter in counters.values() if counter]
    character.save(update_fields=["counters"])


def _check_counter(system: System, counter_id: str, value: Any) -> Any:
    counter = checked(Counter | None, value)
    require(counter is None or counter["id"] == counter_id, "field")
    return counter


def _restore_character(character_id: str, fields: dict[str, Any], viewer: Viewer) -> None:
    seat = read_seat(character_id)
    if "name" in fields:
        rename(seat, fields["name"])
        seat.character.save(update_fields=["name"])
    for field in fields.keys() & {"open", "described"}:
        set_openness(seat, viewer, field, fields[field])


SHEET = Part(
    _restore_sheet, of="character", check=any_value, read=_read_sheet, refuse_mix=refuse_growth
)
COUNTER = Part(_restore_counters, of="character", check=_check_counter)
CHARACTER = Part(
    _restore_character, of="character", check=columns(name=Name, open=bool, described=bool)
)
