import re
from fractions import Fraction

import pytest
from django.test import Client

from rules.systems import SYSTEMS
from tests.people import Person, Table

CHARTS = [(key, each.name) for key, system in SYSTEMS.items() for each in system.explorers]
BY_POOL = "systems/ghouls/charts/by_pool/"


@pytest.mark.parametrize(("key", "name"), CHARTS)
def test_a_chart_needs_no_login_and_its_page_shows_the_same_chances(db, key, name):
    rows = Person().get(f"systems/{key}/charts/{name}/")["rows"]
    page = Client().get(f"/rules/{key}/odds/?chart={name}").content.decode()
    assert len(rows) > 1
    for row in rows:
        exact = {outcome: Fraction(chance) for outcome, chance in row["exact"].items()}
        assert sum(exact.values()) == 1
        assert row["odds"] == {outcome: float(chance) for outcome, chance in exact.items()}
    fractions = [chance for row in rows for chance in row["exact"].values() if "/" in chance]
    assert re.findall(r">(\d+/\d+)</small>", page) == fractions


def test_a_column_is_drawn_to_its_chances(db):
    page = Client().get("/rules/ghouls/odds/?only=chart").content.decode()
    blocks = re.findall(r'series-\d (\w+)" x="\S+" y="(\S+)%" width="\S+" height="(\S+)%"', page)
    assert blocks[4:8] == [
        ("success", "66.67", "33.33"),
        ("partial", "33.33", "33.33"),
        ("failure", "16.67", "16.67"),
        ("catastrophe", "0.00", "16.67"),
    ]


def test_a_chart_follows_the_campaigns_house_rules_unless_others_are_tried(db):
    table = Table(empty_pool="one_die")

    def success_with_no_dice(query):
        return table.player.get(BY_POOL + query)["rows"][0]["exact"]["success"]

    ours = f"?campaign={table.id}"
    assert success_with_no_dice("") == "1/9"
    assert success_with_no_dice("?house_rules.empty_pool=one_die") == "1/3"
    assert success_with_no_dice(ours) == "1/3"
    assert success_with_no_dice(f"{ours}&house_rules.negative_qualities=each") == "1/3"
    assert success_with_no_dice(f"{ours}&house_rules.empty_pool=lowest_of_two") == "1/9"
    table.stranger.get(BY_POOL + ours, 404)


def test_a_chart_takes_its_explorers_input(db):
    rows = Person().get("systems/ghouls/charts/frenzy_within/?hunger_die=4&checks=2")["rows"]
    assert [(row["at"], row["exact"]["frenzy"]) for row in rows] == [(1, "0"), (2, "1/8")]


@pytest.mark.parametrize("typed", ["checks=51", "hunger_die=x", "house_rules.empty_pool=none"])
def test_bad_input_is_named_and_the_page_still_offers_its_form(db, typed):
    field = typed.partition("=")[0]
    refused = Person().get(f"systems/ghouls/charts/frenzy_within/?{typed}", 400)
    assert list(refused["errors"]) == [field]
    page = Client().get(f"/rules/ghouls/odds/?chart=frenzy_within&{typed}")
    assert page.status_code == 400
    assert f"<code>{field}</code>" in page.content.decode()
    assert 'id="explore"' in page.content.decode()
