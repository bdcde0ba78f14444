"""The roster, groups of non-player characters, and showing a description alone."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.people import Table, names
from tests.sessions.archive.files import export, import_campaign


def roster(person, table, query=""):
    return person.get(table.path(f"roster/?{query}"))


def test_it_is_sorted_and_searched_and_a_closed_sheet_keeps_its_kind(table, moth):
    table.gm.post(table.path("npcs/"), name="Lurker")
    table.character(table.fellow, "Anvil", kind="human")
    table.open_session(table.character(table.fellow, "Ёж"))
    assert names(roster(table.gm, table)) == ["Moth", "Anvil", "Ёж", "Lurker"]
    for query, found in {
        "sort=name": ["Anvil", "Moth", "Ёж", "Lurker"],
        "sort=kind": ["Moth", "Ёж", "Anvil", "Lurker"],
        "sort=player": ["Anvil", "Ёж", "Moth", "Lurker"],
        "sort=played": ["Ёж", "Moth", "Anvil", "Lurker"],
        "q=еж": ["Ёж"],
        "q=HUMAN+fell": ["Anvil"],
    }.items():
        assert names(roster(table.gm, table, query)) == found, query
    rows = roster(table.player, table)["results"]
    told = [(row["kind"], bool(row["last_played"])) for row in rows]
    assert told == [("Ghoul", False), ("", False), ("", True)]
    assert names(roster(table.player, table, "q=human")) == []


@pytest.mark.parametrize(
    ("key", "sheet", "kind"),
    [("wod", {"line": "vampire"}, "Vampire"), ("two_d6", {"race": "<Elf> & co"}, "<Elf> & co")],
)
def test_each_system_says_what_a_character_is(db, key, sheet, kind):
    table = Table(key)
    table.character(table.player, **sheet)
    assert roster(table.gm, table)["results"][0]["kind"] == kind
    assert "<Elf>" not in table.gm.page(f"/{table.path('')}")


def test_a_longer_roster_makes_no_more_queries(table, moth):
    def queries():
        browser = table.player.browser()
        with CaptureQueriesContext(connection) as made:
            assert browser.get(f"/{table.path('')}").status_code == 200
        return len(made)

    table.open_session(moth, table.character(table.fellow))
    few = queries()
    table.open_session(*(table.character(table.fellow, f"Extra {n}") for n in range(20)))
    assert queries() == few


def test_a_group_is_made_revealed_and_put_away_together(table):
    def party(person):
        return person.get(table.path("characters/"))["results"]

    table.gm.post(table.path("npcs/"), name="Guard 2")
    first = table.gm.post(table.path("npcs/"), name="Guard", count=3)
    table.gm.post(f"characters/{first['id']}/copy/")
    group = [each["name"] for each in party(table.gm) if each["group"] == first["group"]]
    assert group == ["Guard 1", "Guard 3", "Guard 4", "Guard 5"]
    table.gm.post(f"characters/{first['id']}/reveal/")
    assert [(each["name"], each["group"]) for each in party(table.player)] == [("Guard 1", None)]
    table.gm.post(f"characters/{first['id']}/reveal/", group=True)
    assert [each["name"] for each in party(table.player)] == group
    assert (
        table.gm.post(f"characters/{first['id']}/reveal/", 409, group=True)["code"] == "not_secret"
    )
    moved = import_campaign(table.stranger, export(table.gm, table.id))["id"]
    copies = table.stranger.get(f"campaigns/{moved}/characters/")["results"]
    assert [each["name"] for each in copies if each["group"]] == group
    table.gm.post(f"characters/{first['id']}/archive/", group=True)
    assert [each["name"] for each in party(table.gm) if not each["archived"]] == ["Guard 2"]


def test_a_group_does_not_reach_another_gms_hidden_copy(table):
    other, first = table.co_gm(), table.gm.post(table.path("npcs/"), name="Rat", count=2)["id"]
    table.gm.post(f"characters/{first}/share/")
    copy = other.post(f"characters/{first}/copy/", name="Mine")["id"]
    table.gm.post(f"characters/{first}/reveal/", group=True)
    table.gm.post(f"characters/{first}/archive/", group=True)
    assert [other.get(f"characters/{copy}/")[key] for key in ("hidden", "archived")] == [
        True,
        False,
    ]


def test_a_group_past_a_limit_is_refused_whole(table, settings):
    assert "count" in table.gm.post(table.path("npcs/"), 400, name="Rat", count=21)["errors"]
    settings.CHARACTER_LIMIT = 3
    table.gm.post(table.path("npcs/"), 409, name="Rat", count=4)
    assert names(roster(table.gm, table)) == []


def test_a_description_is_shown_without_the_numbers_and_taken_back(table):
    npc = table.gm.post(table.path("npcs/"), name="Rat")["id"]
    path = f"characters/{npc}/"
    table.gm.patch(path, description="Grey coat", notes="A traitor", described=True)
    table.player.get(path, 404)
    table.gm.post(f"{path}reveal/")
    seen = table.player.get(path)
    assert [seen[key] for key in ("description", "notes", "sheet")] == ["Grey coat", None, None]
    assert "Grey coat" in (page := table.player.page(f"/{path}"))
    assert "A traitor" not in page
    table.co_gm().patch(path, described=False)
    assert table.player.get(path)["description"] is None
    table.gm.undo(table.gm.events(table.id)[-1])
    assert table.player.get(path)["description"] == "Grey coat"


def test_only_its_owner_shows_a_players_description(table, moth):
    assert table.gm.patch(f"characters/{moth}/", 403, described=True)["code"] == "owner_only"
    table.player.patch(f"characters/{moth}/", description="Tall", described=True)
    assert table.fellow.get(f"characters/{moth}/")["description"] == "Tall"
