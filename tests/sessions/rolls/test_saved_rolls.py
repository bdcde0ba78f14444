import pytest

from characters.saved_rolls import MAX_SAVED
from rules.systems import SYSTEMS
from sessions.demo import translated
from tests.people import Table
from tests.sessions.archive.files import download, export, import_campaign, import_character
from tests.sessions.test_query_counts import everyday_roll

BITE = {"name": "Bite", "action": "ghouls.check", "input": {"attribute": "might", "hungry": True}}


def save(person, character, expect=201, **roll):
    return person.post(f"characters/{character}/saved-rolls/", expect, **BITE | roll)


def saved(person, character):
    rolls = person.get(f"characters/{character}/")["saved_rolls"]
    return rolls and [{key: roll[key] for key in BITE} for roll in rolls]


@pytest.mark.parametrize("key", SYSTEMS)
def test_what_is_saved_can_be_rolled_and_moves_with_the_character(db, key):
    table, system = Table(key), SYSTEMS[key]
    answers, check = everyday_roll(system)
    new = {"system": key, "name": "Moth", "campaign": table.id} | translated(answers)
    hero = table.gm.post("characters/", **new)["id"]
    asked = {name: value for name, value in translated(check).items() if name != "label"}
    save(table.gm, hero, action=system.key_of(system.check), input=asked)
    [roll] = saved(table.gm, hero)
    assert roll["input"] == asked
    assert table.gm.act(hero, roll["action"], **roll["input"])["event"]["dice"]
    alone = import_character(table.stranger, download(table.gm, f"characters/{hero}/export/"))
    moved = import_campaign(table.stranger, export(table.gm, table.id))["id"]
    [copy] = table.stranger.get(f"campaigns/{moved}/characters/")["results"]
    assert saved(table.stranger, alone["id"]) == saved(table.stranger, copy["id"]) == [roll]
    [kept] = [e for e in table.stranger.events(moved) if e["action"] == "saved_roll.kept"]
    table.stranger.undo(kept)
    assert saved(table.stranger, copy["id"]) == []


def test_the_same_name_replaces_and_each_step_is_undone(table, moth):
    save(table.player, moth)
    again = save(table.player, moth, name="BITE", input={"attribute": "grace"})
    [roll] = again["character"]["saved_rolls"]
    removal = table.player.delete(f"characters/{moth}/saved-rolls/{roll['id']}/")
    assert saved(table.player, moth) == []
    table.player.undo(removal)
    table.player.undo(again)
    assert saved(table.player, moth) == [BITE]


def test_they_are_as_closed_as_the_sheet(table, moth):
    save(table.player, moth)
    assert saved(table.fellow, moth) is None
    assert "Bite" not in str(table.fellow.events(table.id))
    save(table.fellow, moth, 403)


@pytest.mark.parametrize(
    ("roll", "field"),
    [
        ({"action": "ghouls.wound"}, "action"),
        ({"action": "wod.roll"}, "action"),
        ({"input": {"attribute": "luck"}}, "input.attribute"),
        ({"input": {"attribute": "might", "faces": [6, 6]}}, "input.faces"),
        ({"name": " "}, "name"),
    ],
)
def test_what_could_not_be_rolled_again_is_refused(table, moth, roll, field):
    assert list(save(table.player, moth, 400, **roll)["errors"]) == [field]


def test_there_is_a_limit(table, moth):
    for number in range(MAX_SAVED):
        save(table.player, moth, name=f"Roll {number}")
    assert save(table.player, moth, 409)["code"] == "too_many_saved_rolls"
    save(table.player, moth, name="Roll 0")


def test_a_tray_is_saved_under_its_label_without_its_dice(table, moth):
    tray = {"action": "ghouls.check", "attribute": "might", "hungry": "on", "faces": "6 6"}
    refusal = table.player.submit("save_roll", moth, expect=400, label=" ", **tray)
    assert list(refusal.json()["errors"]) == ["label"]
    table.player.submit("save_roll", moth, label="Bite", request="a" * 20, **tray)
    assert saved(table.player, moth) == [BITE]
