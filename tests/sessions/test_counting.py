"""Taps that were queued before the page could be redrawn, and forms that start ticked."""

import re

import pytest

from rules.values import MAX_ITEMS
from tests.people import Table


def test_queued_taps_stop_short_of_the_last_point_of_willpower(db):
    table = Table("wod")
    hero = table.character(table.player, willpower={"rating": 5, "points": 2})
    table.open_session(hero, kind="game_day")
    assert "keep_last" in table.gm.page(f"/campaigns/{table.id}/dashboard/")
    tap = {"purpose": "other", "keep_last": True}
    table.gm.act(hero, "wod.spend", **tap)
    assert table.gm.act(hero, "wod.spend", 409, **tap)["code"] == "last_point"
    assert "keep_last" not in table.gm.page(f"/campaigns/{table.id}/dashboard/")
    assert table.gm.act(hero, "wod.spend", purpose="other")["event"]["result"]["points"] == 0


def test_each_queued_tap_heals_the_latest_injury(db):
    table = Table("two_d6")
    hero = table.character(table.player, injuries=[{"name": "Burn"}, {"name": "Cut"}])
    healed = [table.gm.act(hero, "two_d6.heal")["event"]["result"] for _tap in range(2)]
    assert [result["injury"]["name"] for result in healed] == ["Cut", "Burn"]
    assert table.gm.act(hero, "two_d6.heal", 409)["code"] == "unhurt"


@pytest.mark.once
def test_no_form_starts_with_more_ticks_than_it_can_send(table):
    def ticked(path):
        return len(re.findall(r'name="characters" [^>]*checked', table.gm.page(path)))

    pages = [f"/campaigns/{table.id}/", f"/campaigns/{table.id}/dashboard/"]
    table.character(table.player)
    assert [ticked(page) for page in pages] == [1, 2]
    for number in range(MAX_ITEMS):
        table.character(table.player, f"Extra {number}")
    assert [ticked(page) for page in pages] == [0, 0]
