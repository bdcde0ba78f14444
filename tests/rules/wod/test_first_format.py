"""A sheet of format 1, with a Virtue that its player had typed in as a pool."""

import json

from characters.models import Character
from sessions.models import Event
from tests.people import Table
from tests.sessions.archive.files import import_character

COURAGE = {"id": "own", "name": "Храбрость", "dots": 4, "boxes": 0, "points": 0}
BLOOD = {"id": "blood", "name": "", "dots": None, "boxes": 14, "points": 9}
OLD = {"line": "vampire", "pools": [BLOOD, COURAGE], "health": {"lethal": 2}}


def test_the_virtue_is_neither_lost_nor_doubled(table):
    file = {"format": "shirma.character", "version": 1, "system": "wod", "name": "Vera"}
    made = import_character(
        table.player, json.dumps(file | {"sheet_format": 1, "sheet": OLD}).encode()
    )
    assert [pool["id"] for pool in made["sheet"]["pools"]] == ["blood", "own"]
    assert table.player.odds(made["id"], "wod.roll", traits=["courage"])["plan"]["pool"] == 4
    page = table.player.page(f"/characters/{made['id']}/")
    assert (page.count('id="pick-own"'), "+ Conscience" in page, "Courage" in page) == (
        1,
        True,
        False,
    )
    assert table.player.page(f"/characters/{made['id']}/print/").count("Храбрость") == 1


def test_an_old_removal_is_undone_unless_the_virtue_has_been_added_since(db):
    table = Table("wod")
    vera = table.character(table.player, **OLD)
    Character.objects.update(format=1, stored_sheet=OLD | {"pools": [BLOOD]})
    change = {"part": "sheet", "of": vera, "field": "pools"}
    old = table.gm.act(vera, "wod.describe", faction="Tremere")["event"]
    # The log refuses to be rewritten, but for its base manager.
    Event._base_manager.filter(id=old["id"]).update(
        action="wod.remove_pool",
        system_format=1,
        result={"pool": COURAGE, "was": None},
        changes=[change | {"before": [BLOOD, COURAGE], "after": [BLOOD]}],
    )
    added = table.player.act(vera, "wod.add_pool", usual="courage")
    table.gm.undo(old, 409)
    table.gm.undo(added)
    table.gm.undo(old)
    assert [pool["dots"] for pool in table.gm.sheet(vera)["pools"]] == [None, 4]
