"""A roll makes the same few queries, and a dashboard no more for a crowd than for a handful."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules.systems import SYSTEMS
from tests.factories import CharacterFactory, GuestFactory
from tests.people import Person, Table


def everyday_roll(system):
    """What the first sample character to roll is made of, and that roll's input."""
    steps = [*system.sample.past.steps, *system.sample.tonight.steps]
    name, asked = next(
        (name, asked) for name, action, asked in steps if action == system.check.name
    )
    return system.sample.characters[name], {k: v for k, v in asked.items() if k != "faces"}


def crowded_table(system, size):
    """Every third character is the GM's, half of those hidden. The rest have a player apiece."""
    table = Table(system.key, suffix=f"-{system.key}-{size}")
    answers, check = everyday_roll(system)
    owners = {}
    for number in range(size - size // 3):
        player = Person.of(GuestFactory(name=f"Player {number}"))
        table.admit(player)
        new = {"name": f"Hero {number}", "campaign": table.campaign, "owner": player.user}
        character = CharacterFactory(**new, **answers).id
        owners[character] = player
    table.open_session(*owners)
    for number in range(size // 3):
        npc = table.gm.post(f"characters/{character}/copy/")["id"]
        if number % 2:
            table.gm.post(f"characters/{npc}/reveal/")
        owners[npc] = table.gm
    table.gm.post(table.path("turns/"))
    for _note in range(10):  # The log of a small table fills its panel too.
        table.gm.post(table.path("notes/"), text="Later")
    for character, owner in owners.items():
        owner.post(f"characters/{character}/counters/", name="Rounds", maximum=6)
        owner.act(character, system.key_of(system.check), **check)
    table.gm.post(table.path("notes/"), text="Notes in sight cost one query for their edits")
    return table


def dashboard_queries(system, size):
    table = crowded_table(system, size)
    browser, path, counts = table.gm.browser(), table.path("dashboard/"), {}
    browser.get("/")  # The first visit of a day renews the login.
    for where, query in {"page": "", "whole campaign": "?session=all"}.items():
        with CaptureQueriesContext(connection) as queries:
            page = browser.get(f"/{path}{query}").content.decode()
        counts[where] = len(queries)
        assert page.count('<article id="card-') == size
    with CaptureQueriesContext(connection) as queries:
        cards = table.gm.get(path)["characters"]
    counts["API"] = len(queries)
    assert len(cards) == size
    assert all(card["last_roll"] and card["counters"] for card in cards)
    assert sum(card["npc"] for card in cards) == size // 3
    return counts


@pytest.mark.sweep
@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
@pytest.mark.once
def test_a_dashboard_of_60_characters_makes_as_many_queries_as_one_of_6(db, system):
    few = dashboard_queries(system, 6)
    assert all(few.values())
    assert dashboard_queries(system, 60) == few


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
@pytest.mark.django_db(transaction=True)
def test_a_roll_makes_these_queries_and_no_more(system):
    table = Table(system.key)
    answers, check = everyday_roll(system)
    hero = CharacterFactory(campaign=table.campaign, owner=table.player.user, **answers).id
    table.open_session(hero)
    with CaptureQueriesContext(connection) as queries:
        event = table.player.act(hero, system.key_of(system.check), **check)["event"]
    made = [
        f"{re.search('[A-Z]+', query['sql'])[0]} {named[1]}"
        for query in queries
        if (named := re.search(r'(?:FROM|INTO|UPDATE) "?(\w+)', query["sql"]))
    ]
    assert made == [
        "SELECT accounts_token",
        *["SELECT play_journal"] * (connection.vendor == "postgresql"),  # The lock.
        "SELECT play_seat",
        "SELECT play_member",
        *["UPDATE characters_character"] * bool(event["changes"]),
        "UPDATE play_journal",
        "INSERT play_event",
        "INSERT play_mention",
        "UPDATE play_seat",
    ]
