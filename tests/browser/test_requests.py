"""A request is answered by a tap on what it names, as well as by Answer."""

import pytest

from tests.axe import violations
from tests.browsing import PHONE, snap, tap, visit
from tests.expecting import expect

BLASTER = {"skills": [{"id": "gun", "name": "Бластер", "value": 8}]}
BRAWL = {"talents": [{"id": "own", "name": "Драка", "dots": 3}]}
# The system, the sheet, the request, and the tap.
CASES = {
    "attribute": ("ghouls", {}, {"attribute": "grace"}, "#roll-grace"),
    "stat": ("two_d6", {}, {"stat": "senses", "difficulty": 9}, "#roll-senses"),
    "skill": ("two_d6", BLASTER, {"skill": "blaster", "difficulty": 9}, "#roll-gun"),
    "anything": ("two_d6", {}, {"difficulty": 9}, "#roll-luck"),
    "traits": ("wod", {}, {"traits": ["perception", "alertness"]}, "#pick-perception"),
    "typed row": ("wod", BRAWL, {"traits": ["brawl"]}, "#pick-own"),
}


def sheet_of(screens, table, character, **options):
    page = screens.logged_in("player" + table.suffix, PHONE, **options)
    visit(page, f"/characters/{character}/")
    return page


def shut_the_tray(page):
    tap(page, ".tray[data-ui-open] [type=reset]")


def roll(page, table):
    expect(page.locator(".tray[data-ui-open] .odds")).not_to_be_empty()
    tap(page, ".tray[data-ui-open] .throw .primary")
    expect(page.locator("#result")).not_to_be_empty()
    return table.gm.events(table.id)[-1]


def answers(table):
    requests = table.gm.get(table.path("requests/"))["results"]
    return [request["replies"][0]["roll"] for request in requests]


@pytest.mark.parametrize(("system", "sheet", "asked", "opener"), CASES.values(), ids=CASES)
def test_a_tap_on_the_named_trait_answers_a_blind_request(
    screens, live_table, system, sheet, asked, opener
):
    table = live_table(system)
    hero = table.character(table.player, **sheet)
    table.gm.post(table.path("requests/"), input=asked, visibility="blind")
    page = sheet_of(screens, table, hero, locale="ru")
    shut_the_tray(page)
    tap(page, opener)
    expect(page.locator(opener)).to_be_checked()
    snap(page, f"blind-{system}")
    event = roll(page, table)
    assert event["visibility"] == "blind"
    assert answers(table) == [event]


@pytest.mark.parametrize(
    ("visibility", "told"),
    [("blind", "Only the GM will see"), ("private", "rest of the table will not"), ("table", None)],
)
def test_the_banner_says_whether_the_roll_is_secret(screens, live_table, visibility, told):
    table = live_table()
    page = sheet_of(screens, table, table.character(table.player))
    table.gm.post(table.path("requests/"), input={"attribute": "grace"}, visibility=visibility)
    expect(page.locator(".summons")).to_contain_text(told or "Grace")
    expect(page.locator(".summons .secret")).to_have_count(1 if told else 0)
    assert violations(page) == ""


def test_another_trait_is_rolled_apart_from_the_request(screens, live_table):
    table = live_table()
    hero = table.character(table.player)
    table.gm.post(table.path("requests/"), input={"attribute": "grace"}, visibility="blind")
    page = sheet_of(screens, table, hero)
    shut_the_tray(page)
    tap(page, "#roll-might")
    assert roll(page, table)["visibility"] == "table"
    assert answers(table) == [None]


def test_a_tray_that_is_already_open_takes_up_the_secret_request_first(screens, live_table):
    table = live_table("wod")
    page = sheet_of(screens, table, table.character(table.player))
    tap(page, "#pick-wits")
    tap(page, "#pick-perception")
    table.gm.post(table.path("requests/"), input={"traits": ["wits"]})
    expect(page.locator(".summons")).to_have_count(1)
    table.gm.post(table.path("requests/"), input={"traits": ["perception"]}, visibility="blind")
    expect(page.locator("#pick-wits")).not_to_be_checked()
    event = roll(page, table)
    assert answers(table) == [event, None]


def test_a_tap_on_a_stat_answers_a_secret_challenge_with_it(screens, live_table):
    table = live_table("two_d6")
    hero, guard = table.character(table.player), table.character(table.gm, "Guard")
    table.gm.act(guard, "two_d6.challenge", stat="will", opponent=hero, visibility="blind")
    page = sheet_of(screens, table, hero)
    expect(page.locator(".summons")).to_contain_text("Secret roll")
    tap(page, "#roll-luck")
    event = roll(page, table)
    assert (event["action"], event["visibility"]) == ("two_d6.answer", "blind")
    assert event["result"]["character"]["stat"] == "luck"


def test_a_request_for_a_trait_that_the_sheet_lacks_is_rolled_with_its_extra_dice(
    screens, live_table
):
    table = live_table("wod")
    hero = table.character(table.player, talents=[])
    table.gm.post(table.path("requests/"), input={"traits": ["brawl"], "modifier": 2})
    assert roll(sheet_of(screens, table, hero), table)["result"]["pool"] == 2


def test_a_draft_that_is_asked_for_a_roll_says_why_it_cannot_answer(screens, live_table):
    table = live_table("two_d6")
    new = {"system": "two_d6", "name": "Sketch", "campaign": table.id, "start": {}}
    draft = table.player.post("characters/", **new)["id"]
    table.gm.post(table.path("requests/"), input={"stat": "will"})
    page = sheet_of(screens, table, draft)
    tap(page, "[data-summons]")
    expect(page.locator("#toast")).to_have_text("Finish making the character first.")


def test_a_request_that_names_no_attribute_says_where_to_choose_one(screens, live_table):
    table = live_table()
    hero = table.character(table.player)
    page = sheet_of(screens, table, hero)
    table.gm.post(table.path("requests/"), characters=[hero])
    expect(page.locator(".tray[data-ui-open] .error")).to_have_text(
        "Tap on the sheet what to roll."
    )
    tap(page, "#roll-grace")
    expect(page.locator(".tray .error")).to_have_count(0)
    assert [roll(page, table)["id"]] == [each["id"] for each in answers(table)]
