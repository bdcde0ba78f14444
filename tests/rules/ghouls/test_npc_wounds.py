"""The GM can set how many Wounds put a non-player character out, from 1 to 8."""

import pytest


def make(table, expect=201, **npc):
    return table.gm.post(table.path("npcs/"), expect, name="Rat", npc=npc)


@pytest.mark.parametrize("limit", [1, 4, 8])
def test_it_goes_out_with_the_last_of_them(table, limit):
    rat = make(table, wound_limit=limit)["id"]
    assert table.gm.get(f"characters/{rat}/")["tracks"]["alert"] == "calm"
    events = [table.gm.act(rat, "ghouls.wound")["event"] for _wound in range(limit)]
    assert [event["result"]["out"] for event in events] == [False] * (limit - 1) + [True]
    assert f"now {limit} of {limit}" in events[-1]["text"]
    assert table.gm.act(rat, "ghouls.wound", 409)["code"] == "out"
    assert not table.gm.act(rat, "ghouls.heal")["character"]["sheet"]["out"]


@pytest.mark.parametrize("limit", [0, 9])
def test_there_is_no_other_limit(table, limit):
    assert list(make(table, 400, wound_limit=limit)["errors"]) == ["npc.wound_limit"]


def test_changing_it_puts_out_brings_back_and_loses_no_wound(table):
    rat = make(table)["id"]
    for _wound in range(2):
        table.gm.act(rat, "ghouls.wound")
    lowered = table.gm.act(rat, "ghouls.correct", wound_limit=2)
    assert lowered["character"]["sheet"]["out"]
    assert "more Wounds" in str(table.gm.act(rat, "ghouls.correct", 400, wound_limit=1))
    table.gm.undo(lowered)
    assert [table.gm.sheet(rat)[key] for key in ("wound_limit", "out")] == [4, False]


def test_a_players_character_keeps_four(table, moth):
    assert table.gm.act(moth, "ghouls.correct", 409, wound_limit=8)["code"] == "npcs_only"
    paper = {"system": "ghouls", "name": "Cheat", "sheet": {"wound_limit": 8}}
    assert table.player.post("characters/", 409, **paper)["code"] == "npcs_only"
