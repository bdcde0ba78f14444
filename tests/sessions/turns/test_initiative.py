"""Turns that start by a throw."""

import pytest

from rules.dice import FairDice
from tests.people import Table
from tests.sessions.archive.files import export, import_campaign, unzipped


@pytest.fixture
def table(db):
    return Table("wod")


@pytest.fixture
def faces(monkeypatch):
    """The server's next d10s."""
    queue = []
    monkeypatch.setattr(FairDice, "_faces", lambda dice, count, sides: [queue.pop(0)])
    return queue


def order(person, table):
    return [(e["name"], e["number"]) for e in person.get(table.path("turns/"))["entries"]]


def test_the_order_is_by_d10_dexterity_wits_form_and_wounds_and_a_tie_by_the_two(table, faces):
    table.character(table.player, "Slow")
    table.character(table.player, "Quick", attributes={"wits": 5}, health={"lethal": 2})
    table.character(table.player, "Wolf", line="werewolf", form="lupus")
    table.character(table.player, "Down", health={"lethal": 7})
    faces += [6, 4, 5, 2]
    table.gm.post(table.path("turns/"), initiative=True)
    assert order(table.gm, table) == [("Wolf", 11), ("Quick", 10), ("Slow", 10), ("Down", 1)]
    event = table.gm.events(table.id)[-1]
    assert [die["face"] for die in event["dice"]] == [5, 4, 6, 2]
    assert "Wolf [5] → 11 · Quick [4] → 10" in event["text"]

    faces.append(5)
    late = table.character(table.fellow, "Late", attributes={"dexterity": 3})
    table.gm.post(table.path("turns/entries/"), character=late, initiative=True)
    assert [name for name, _n in order(table.gm, table)][1:4] == ["Quick", "Late", "Slow"]
    assert "[5] → 10" in table.gm.events(table.id)[-1]["text"]
    made = import_campaign(table.stranger, export(table.gm, table.id))
    assert event["text"] in [each["text"] for each in table.stranger.events(made["id"])]


def test_a_player_sees_no_hidden_throw_and_no_total_of_a_closed_sheet(table, faces):
    table.character(table.player, "Own")
    table.character(table.fellow, "Closed")
    table.gm.post(table.path("npcs/"), name="Lurker")
    faces += [1, 2, 9]
    table.gm.post(table.path("turns/"), initiative=True)
    assert order(table.player, table) == [("Closed", None), ("Own", 5)]
    event = table.player.events(table.id)[-1]
    assert [die["face"] for die in event["dice"]] == [2, 1]
    assert [(t["dice"][0]["face"], t["total"]) for t in event["result"]["throws"]] == [
        (2, None),
        (1, 5),
    ]
    assert event["text"].endswith("Closed [2] · Own [1] → 5")
    assert not [e for e in table.player.get(table.path("turns/"))["entries"][:1] if e["edge"]]
    files = unzipped(export(table.co_gm(), table.id))
    assert b'"face":9' not in files["events.jsonl"]
    assert b"Lurker" not in b"".join(files.values())


def test_one_undo_takes_the_whole_start_back(table):
    table.character(table.player)
    table.gm.post(table.path("turns/"), initiative=True)
    table.gm.undo(table.gm.events(table.id)[-1])
    assert order(table.gm, table) == []


def test_unless_it_is_asked_for_the_order_is_the_one_given(table):
    cast = [table.character(table.player, name) for name in "AB"]
    table.gm.post(table.path("turns/"), characters=cast[::-1])
    assert order(table.gm, table) == [("B", None), ("A", None)]
    table.gm.post(table.path("turns/entries/"), 400, name="A shadow", initiative=True)


def test_a_system_with_no_such_throw_says_so(db):
    table = Table("ghouls")
    table.character(table.player)
    assert "initiative" in table.gm.post(table.path("turns/"), 400, initiative=True)["errors"]
