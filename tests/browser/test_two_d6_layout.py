"""The 2d6 pages that a sample table does not reach: a draft's steps, and the fullest sheets."""

import pytest

from tests.browser.test_every_page import LANGUAGES, Inspector
from tests.browsing import tap, visit
from tests.expecting import expect
from tests.sessions.rulebook.test_in_browser import printed_pages

VETERAN = {
    "stats": {"will": 5, "midichlorians": 12},
    "skills": [{"name": f"Навык {number}", "value": 12} for number in range(36)],
    "vices": [{"name": f"Неуёмное любопытство {number}"} for number in range(8)],
    "injuries": [{"name": f"Сломанное ребро {number}", "modifier": -1} for number in range(3)],
    "patrons": [{"name": "Покровитель"}],
}


@pytest.fixture
def crew(live_table):
    return live_table("two_d6")


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_step_of_a_draft_fits_the_screen_and_passes_axe(screens, crew, language):
    page = screens.logged_in(f"player{crew.suffix}", locale=language)
    inspector = Inspector(page, language, screens.origin, "two_d6")
    start = {"adept": True, "race": "android"}
    new = {"system": "two_d6", "name": "Фонарь", "campaign": crew.id, "start": start}
    visit(page, f"/characters/{crew.player.post('characters/', **new)['id']}/")

    tap(page, "#throw_stats summary")
    expect(page.locator("#throw_stats details button")).to_be_hidden()
    page.fill("#throw_stats [name=faces]", "66" * 14)
    inspector.look("a new draft")

    tap(page, "#throw_stats details button")
    tap(page, "#slot-midichlorians")
    tap(page, "#profession-pilot")
    tap(page, "#other-ways summary")
    expect(page.locator("#draft-skills .socket").first).to_be_disabled()
    inspector.look("a stat over its cap, and a profession")

    tap(page, "#throw_unrelated summary")
    page.fill("#throw_unrelated [name=faces]", "3")
    tap(page, "#throw_unrelated details button")
    for drawn in range(1, 9):
        tap(page, "#draw-vice")
        expect(page.locator(".drawn li")).to_have_count(drawn)
    expect(page.locator("#draft-way")).to_contain_text("+ 3 ")
    tap(page, "#throw_skills .primary")
    expect(page.locator("#throws-skills .token")).to_have_count(5 + 3 + 24)
    inspector.look("eight vices and their skills")

    tap(page, "#rest-stats")
    expect(page.locator("#draft-stats .vacant")).to_have_count(0)
    tap(page, "#rest-skills")
    expect(page.locator("#throws-skills")).to_have_css("position", "static")
    tap(page, "#start-again summary")
    inspector.look("every throw assigned")
    assert not inspector.faults, "\n".join(inspector.faults)


def test_the_most_skills_that_creation_gives_print_on_one_page(screens, crew):
    hero = crew.character(crew.player, "Ветеран", **VETERAN)
    page = screens.logged_in(f"player{crew.suffix}", locale="ru")
    page.goto(f"/characters/{hero}/print/")
    assert len(printed_pages(page, "two_d6-veteran")) == 1


def test_six_troubled_cards_fit_a_laptop_and_mark_the_vices_above_will(screens, crew):
    heroes = [crew.character(crew.player, f"Ветеран {n}", **VETERAN) for n in range(6)]
    crew.open_session(*heroes)
    crew.gm.post(crew.path("actions/two_d6.new_day/"))
    page = screens.logged_in(f"gm{crew.suffix}", locale="ru")
    visit(page, f"/{crew.path('dashboard/')}")
    expect(page.locator(".card").last).to_be_in_viewport(ratio=1)
    expect(page.locator(".card").first.locator(".slipping")).to_have_text(["7", "7"])
