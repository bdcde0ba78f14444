"""What is open on a sheet follows what happens at the table."""

import pytest

from tests.browser.test_requests import sheet_of
from tests.browser.test_two_d6_story import roll_by_hand
from tests.browsing import READY_FOR_A_TAP, snap, tap, turn_to
from tests.expecting import expect


@pytest.mark.parametrize(
    ("system", "opener", "house_rules"),
    [
        ("wod", "#pick-wits", {"botch": "no_successes"}),
        ("two_d6", "#roll-will", {"difficulty": "static"}),
        ("ghouls", "#roll-grace", {"empty_pool": "one_die"}),
    ],
)
def test_an_open_trays_odds_follow_a_house_rule(screens, live_table, system, opener, house_rules):
    table = live_table(system)
    sheet = {"ghouls": {"attributes": {"grace": 1}}, "wod": {"attributes": {"wits": 5}}}
    hero = table.character(table.player, **sheet.get(system, {}))
    table.open_session(hero)  # Its log has no line for the change, so that alone redraws nothing.
    page = sheet_of(screens, table, hero)
    tap(page, opener)
    legend = page.locator(".tray[data-ui-open] .legend")
    if system == "ghouls":
        tap(page, "#use-danger")
        expect(legend).to_contain_text("11/36")
    before = legend.text_content()
    table.gm.patch(f"campaigns/{table.id}/", house_rules=house_rules)
    expect(legend).not_to_have_text(before)


@pytest.mark.parametrize(
    ("system", "opener", "harm"),
    [
        ("wod", "#pick-wits", "wod.damage"),
        ("two_d6", "#roll-will", "two_d6.injure"),
        ("ghouls", "#roll-grace", "ghouls.wound"),
    ],
)
def test_an_open_tray_asks_again_only_when_its_odds_may_have_changed(
    screens, live_table, system, opener, harm
):
    table = live_table(system)
    hero = table.character(table.player)
    page = sheet_of(screens, table, hero)
    tap(page, opener)
    expect(page.locator(".tray[data-ui-open] .legend")).to_be_visible()
    asked = []
    page.on("request", lambda request: ".odds/" in request.url and asked.append(request.url))
    table.fellow.post(table.path("rolls/"), expression="2d6")
    table.gm.post(table.path("clocks/"), name="Doom")
    table.player.patch(f"characters/{hero}/", notes="A clue")
    table.gm.patch(table.path(""), name="Dawn")
    table.gm.post(table.path("notes/"), text="That is all")
    expect(page.locator("#log")).to_contain_text("That is all")
    page.wait_for_timeout(200)
    assert asked == []
    with page.expect_request(lambda request: ".odds/" in request.url):
        table.gm.act(hero, harm)


def test_a_log_that_grew_entry_by_entry_is_the_one_that_a_reload_gives(screens, live_table):
    table = live_table("ghouls")
    hero = table.character(table.player)
    page = sheet_of(screens, table, hero)
    turn_to(page, "table")
    for number in range(35):
        table.gm.post(table.path("notes/"), text=f"Note {number}")
        expect(page.locator("#log > li").first).to_contain_text(f"Note {number}")
    for _wound in range(2):
        wound = table.player.act(hero, "ghouls.wound")["event"]["id"]
        expect(page.locator(f"#event-{wound} .undo")).to_be_visible()
    tap(page, f"#event-{wound} .undo")
    expect(page.locator(f"#event-{wound}")).to_contain_class("undone")
    table.gm.post(table.path("notes/"), text="That is all")
    expect(page.locator("#log")).to_contain_text("That is all")
    grown = page.locator("#log > li").all_inner_texts()
    page.reload()
    turn_to(page, "table")
    assert page.locator("#log > li").all_inner_texts() == grown
    assert len(grown) < 35


def test_an_open_retry_follows_the_last_roll(screens, live_table):
    table = live_table("wod")
    hero = table.character(table.player)
    table.open_session(hero, kind="module")
    table.player.act(hero, "wod.roll", pool=1, faces=[3])
    page = sheet_of(screens, table, hero)
    turn_to(page, "state")
    tap(page, "#open-retry")
    legend = page.locator("#tray-retry .legend")
    before = legend.text_content()
    table.player.act(hero, "wod.roll", pool=3, faces=[3, 3, 3])
    expect(legend).not_to_have_text(before)


def test_an_open_retry_gets_its_odds_when_the_difficulty_is_revealed(screens, live_table):
    table = live_table("wod")
    hero = table.character(table.player)
    table.open_session(hero, kind="module")
    asked = {"characters": [hero], "input": {"difficulty": 8}, "hidden": True}
    request = table.gm.post(table.path("requests/"), **asked)["event"]
    roll = table.gm.act(hero, "wod.roll", request=request["id"], pool=1, faces=[3])["event"]
    page = sheet_of(screens, table, hero)
    turn_to(page, "state")
    tap(page, "#open-retry")
    expect(page.locator("#tray-retry .odds")).to_contain_text("hidden from you")
    table.gm.post(f"events/{roll['id']}/reveal/")
    expect(page.locator("#tray-retry .legend")).to_be_visible()


def test_a_refusal_of_the_odds_goes_with_its_cause(screens, live_table):
    table = live_table("wod")
    hero = table.character(table.player)
    table.open_session(hero, kind="module")
    table.gm.act(hero, "wod.roll", pool=1, faces=[3])
    page = sheet_of(screens, table, hero)
    turn_to(page, "state")
    tap(page, "#open-retry")
    expect(page.locator("#tray-retry .legend")).to_be_visible()
    table.gm.act(hero, "wod.roll", pool=1, faces=[8])
    expect(page.locator("#tray-retry .error")).to_be_visible()
    table.gm.act(hero, "wod.roll", pool=1, faces=[3])
    expect(page.locator("#tray-retry .legend")).to_be_visible()
    expect(page.locator("#tray-retry .error")).to_have_count(0)


def test_the_odds_of_an_answer_follow_whether_the_rivals_sheet_is_open(screens, live_table):
    table = live_table("two_d6")
    hero, rival = table.character(table.player), table.character(table.fellow, "Rival")
    table.fellow.act(rival, "two_d6.challenge", stat="will", opponent=hero, faces=[2, 3])
    page = sheet_of(screens, table, hero)
    tap(page, "[data-summons]")
    expect(page.locator("#tray-answer .odds")).to_contain_text("hidden from you")
    for opened in (True, False):
        table.fellow.patch(f"characters/{rival}/", open=opened)
        expect(page.locator("#tray-answer .legend")).to_have_count(int(opened))


@pytest.fixture
def waiting(screens, live_table):
    table = live_table("two_d6")
    hero, rival = table.character(table.player), table.character(table.fellow, "Rival")
    page = sheet_of(screens, table, hero)
    tap(page, "#roll-will")
    tap(page, "#tray-check [data-opens=tray-challenge]")
    roll_by_hand(page, "challenge", "2 3")
    expect(page.locator("#result")).to_contain_text("Their throw will appear here")
    return table, page, rival, table.gm.events(table.id)[-1]["id"]


@pytest.mark.parametrize("end", ["declined", "withdrawn", "answered blind"])
def test_a_challenger_stops_waiting(waiting, end):
    table, page, rival, challenge = waiting
    result = page.locator("#result")
    if end == "declined":
        table.fellow.delete(f"characters/{rival}/requests/{challenge}/")
    elif end == "withdrawn":
        table.gm.delete(table.path(f"requests/{challenge}/"))
    else:
        table.fellow.act(rival, "two_d6.answer", stat="will", visibility="blind")
    expect(result).not_to_contain_text("Their throw will appear here")
    expect(result).to_contain_text(f"Challenge {end.split()[0]}")
    snap(page, "two_d6-declined")


def test_a_challengers_verdict_goes_when_the_answer_is_undone(waiting):
    table, page, rival, _challenge = waiting
    answer = table.fellow.act(rival, "two_d6.answer", stat="will", faces=[4, 5])
    expect(page.locator("#result .verdict")).to_contain_text("wins")
    table.gm.undo(answer)
    expect(page.locator("#result")).to_be_empty()


def test_a_challenge_that_has_left_the_sheets_log_promises_nothing(waiting):
    table, page, rival, challenge = waiting
    for _roll in range(10):
        table.fellow.act(rival, "two_d6.check", stat="luck", difficulty=6)
    table.fellow.delete(f"characters/{rival}/requests/{challenge}/")
    expect(page.locator("#result")).not_to_contain_text("Their throw will appear here")


def test_wills_second_try_is_offered_in_one_place_and_only_while_it_stands(screens, live_table):
    table = live_table("two_d6")
    hero = table.character(table.player)
    page = sheet_of(screens, table, hero)
    offered = page.locator("[data-opens=tray-retry]:visible")

    def fail():
        tap(page, "#roll-empathy")
        roll_by_hand(page, "check", "1 2 6 6")
        expect(page.locator("#result [data-opens=tray-retry]")).to_be_visible()
        expect(page.locator("#second-try")).to_be_attached()

    fail()
    expect(offered).to_have_count(1)
    tap(page, "#result [data-dismiss]")
    expect(page.locator("#second-try")).to_be_visible()
    fail()
    table.gm.act(hero, "two_d6.retry")
    expect(offered).to_have_count(0)


def test_finish_takes_the_name_that_was_just_typed(screens, live_table):
    table = live_table("two_d6")
    new = {"system": "two_d6", "name": "Sketch", "campaign": table.id, "start": {}}
    draft = table.player.post("characters/", **new)["id"]
    for action, asked in [
        ("throw_stats", {}),
        ("take_profession", {"profession": "pilot"}),
        ("throw_unrelated", {"faces": [1]}),
        ("throw_skills", {}),
        ("assign_rest", {}),
    ]:
        table.player.act(draft, f"two_d6.{action}", **asked)
    page = sheet_of(screens, table, draft)
    finish, name = page.locator("#finish"), page.locator("#draft-skills [name=name]")
    finish.click(force=True)
    expect(page.locator("#toast")).to_contain_text("Give every skill a name")
    tap(page, "#draft-skills [name=name]")
    # The save is held up, as on a slow line, until Finish has been tapped.
    held = []
    page.route("**/two_d6.name_skill/**", lambda route: held.append(route))
    name.fill("Chess")
    page.wait_for_function(READY_FOR_A_TAP)
    with page.expect_request("**/two_d6.name_skill/**"):
        finish.click(force=True)
    expect(page.locator("#draft-skills [data-ui-busy]")).to_be_attached()
    page.unroute("**/two_d6.name_skill/**")
    expect(page.locator("#skills")).to_contain_text("Chess")
