"""How few taps the everyday things take, and how much one screen holds."""

import pytest

from rules.systems import SYSTEMS
from tests.browser.samples import play_the_sample
from tests.browsing import NARROW, snap, tap, visit
from tests.expecting import expect


def count_taps(page):
    """A list that grows with each touch of the screen, across pages."""
    taps = []
    page.expose_function("tapped", lambda: taps.append(1))
    page.add_init_script("addEventListener('pointerdown', () => tapped(), true)")
    return taps


def test_a_first_ghouls_roll_is_within_twelve_taps_of_the_invite(screens, live_table):
    page = screens.open(NARROW, "ru")
    taps = count_taps(page)

    def write(field, text):
        tap(page, f"[name='{field}']")
        page.keyboard.type(text)

    page.goto(f"/join/{live_table().invite}/")
    write("name", "Костя")
    tap(page, "main .primary")
    page.wait_for_url("**/characters/new/**")
    write("name", "Моль")
    tap(page, "[value=grace]")
    for field, text in {"concept": "Курьер", "talent": "Крыши", "flaw": "Долги"}.items():
        write(f"start.{field}", text)
    tap(page, "main .primary")
    tap(page, "#roll-grace")
    tap(page, "#tray-check .primary")
    expect(page.locator("#result .die")).to_have_count(3)
    assert len(taps) == 10


@pytest.mark.parametrize(
    ("key", "trait"),
    [("ghouls", "#roll-might"), ("two_d6", "#roll-strength"), ("wod", "#pick-dexterity")],
)
def test_a_plain_roll_takes_two_taps_and_its_trait_stays_in_sight(screens, live_table, key, trait):
    table = live_table(key)
    hero = table.character(table.player)
    page = screens.logged_in(f"player{table.suffix}", NARROW, locale="ru", reduced_motion="reduce")
    taps = count_taps(page)
    visit(page, f"/characters/{hero}/")
    tap(page, trait)
    tray = page.locator(".tray[data-ui-open]")
    expect(tray.locator(".legend")).to_be_visible()
    box = page.locator(trait).bounding_box()
    assert 0 < box["y"] < tray.bounding_box()["y"] - box["height"]
    tap(page, ".tray[data-ui-open] .throw .primary")
    expect(page.locator("#result .headline .verdict")).to_be_in_viewport()
    assert len(taps) == 2


def test_a_refusal_in_a_tray_is_not_hidden_behind_its_button(screens, live_table):
    table = live_table()
    moth = table.character(table.player, qualities=[{"name": "Знает все крыши"}] * 4)
    page = screens.logged_in(f"player{table.suffix}", NARROW, locale="ru")
    visit(page, f"/characters/{moth}/")
    tap(page, "#roll-might")
    expect(page.locator("#tray-check .legend")).to_be_visible()
    tap(page, "#tray-check summary")
    page.fill("#tray-check [name=faces]", "1")
    page.eval_on_selector("#tray-check", "tray => tray.scrollTo(0, 0)")
    tap(page, "#tray-check .primary")
    error = page.locator("#tray-check .error").bounding_box()
    assert error["y"] + error["height"] <= page.locator("#tray-check .throw").bounding_box()["y"]


def test_a_wound_from_the_dashboard_takes_one_tap(screens, live_table):
    table = live_table()
    moth = table.character(table.player)
    gm = screens.logged_in(f"gm{table.suffix}")
    taps = count_taps(gm)
    gm.on("dialog", taps.append)
    visit(gm, f"/{table.path('dashboard/')}")
    tap(gm, ".taps >> text=Wound")
    expect(gm.locator(".card .mark.taken")).to_have_count(1)
    assert (len(taps), len(table.player.sheet(moth)["wounds"])) == (1, 1)


@pytest.mark.parametrize("key", SYSTEMS)
def test_six_characters_taking_turns_fit_a_laptop_and_forty_scroll_past_the_log(
    screens, live_table, key
):
    table = live_table(key)
    _session, cast = play_the_sample(table, "ru")

    def fill_up_to(count):
        while len(cast) < count:
            cast.append(table.gm.post(table.path("npcs/"), name=f"Охранник {len(cast)}")["id"])

    gm = screens.logged_in(f"gm{table.suffix}", locale="ru")
    visit(gm, f"/{table.path('dashboard/')}")
    fill_up_to(6)
    expect(gm.locator(".card")).to_have_count(6)
    table.gm.post(table.path("turns/"))
    expect(gm.locator("#turns li")).to_have_count(6)
    snap(gm, f"{key}-six")
    size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert gm.evaluate(size) == [1366, 768]

    gm.evaluate("Live.disconnect()")  # One drawing for them all.
    fill_up_to(40)
    gm.evaluate("Live.connect()")
    expect(gm.locator(".card")).to_have_count(40)
    tap(gm, f"#card-{cast[-1]} .npc summary")
    tap(gm, f"#card-{cast[-1]} .npc .primary")
    expect(gm.locator("#log li:first-child:has-text('Охранник 39') .headline")).to_be_in_viewport()
    snap(gm, f"{key}-forty")
    assert gm.evaluate(size)[0] == 1366


def test_a_requests_tray_leaves_the_request_in_sight_and_offers_no_dice_that_are_refused(
    screens, live_table
):
    table = live_table("wod")
    hero = table.character(table.player, line="mage")
    table.gm.post(table.path("clocks/"), name="Sirens")
    table.gm.post(table.path("turns/"))
    page = screens.logged_in(f"player{table.suffix}", NARROW, locale="ru", reduced_motion="reduce")
    visit(page, f"/characters/{hero}/")
    faces = page.locator("#tray-roll [name=faces]")
    tap(page, "#pick-wits")
    tap(page, "#tray-roll summary")
    expect(faces).to_be_visible()
    page.check("#tray-roll [value=blind]")
    expect(faces).to_be_hidden()
    tap(page, "#tray-roll [type=reset]")
    page.evaluate("scrollTo(0, 0)")

    table.gm.post(table.path("requests/"), input={"traits": ["wits"], "difficulty": 7}, hidden=True)
    expect(page.locator("#tray-roll .odds")).to_contain_text("скрыто")
    expect(faces).to_be_hidden()
    asked = page.locator(".summons .told").bounding_box()
    assert 0 < asked["y"] < page.locator("#tray-roll").bounding_box()["y"] - asked["height"]
    tap(page, "#tray-roll .throw .primary")
    expect(page.locator("#result .verdict").first).to_be_visible()
    gm = screens.logged_in(f"gm{table.suffix}")
    visit(gm, f"/{table.path('dashboard/')}")
    tap(gm, "text=Show the difficulty")
    expect(page.locator("#log li").first).to_contain_text("сложность 7")


def test_an_injury_shows_on_the_first_screen_of_a_2d6_sheet(screens, live_table):
    table = live_table("two_d6")
    hero = table.character(table.player)
    page = screens.logged_in(f"player{table.suffix}", NARROW, locale="ru")
    visit(page, f"/characters/{hero}/")
    table.gm.act(hero, "two_d6.injure")
    expect(page.get_by_text("Травмы: 1")).to_be_in_viewport()
