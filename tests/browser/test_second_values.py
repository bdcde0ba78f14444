"""An edit that would also lose another value asks first."""

import pytest

from tests.browsing import PHONE, tap, turn_to, visit
from tests.expecting import expect

ADEPT = {"stats": {"midichlorians": 8}, "force": {"points": 6, "maximum": 8}}
# The system, the sheet, the field, a value that loses nothing, and one that does.
CASES = {
    "Willpower": ("wod", {"willpower": {"rating": 8, "points": 6}}, "#rate-willpower", 6, 2),
    "boxes": ("wod", {"pools": [{"id": "blood", "points": 6}]}, "#boxes-of-blood", 6, 2),
    "Midichlorians": ("two_d6", ADEPT, "#correct-midichlorians", 6, 2),
    "the Force": ("two_d6", ADEPT, "#correct-force_maximum", 6, 2),
    "a ghoul": ("ghouls", {"hunger_die": 2}, "#correct-kind", None, "human"),
}


def enter(page, form, value):
    if isinstance(value, str):
        page.select_option(f"{form} select", value)
    elif page.locator(f"{form} .wod-marks").count():
        tap(page, f"{form} i:nth-child({value})")
    else:
        page.fill(f"{form} [type=number]", str(value))
        page.locator(f"{form} [type=number]").blur()


@pytest.mark.parametrize(
    ("system", "sheet", "form", "harmless", "losing"), CASES.values(), ids=CASES
)
def test_a_stray_edit_loses_no_second_value(
    screens, live_table, system, sheet, form, harmless, losing
):
    table = live_table(system)
    hero = table.character(table.player, **sheet)
    page = screens.logged_in("gm" + table.suffix, PHONE)
    page.add_init_script("window.asked = 0; window.confirm = () => (asked++, window.agreed)")
    visit(page, f"/characters/{hero}/")
    tap(page, "#editing")
    turn_to(page, "state")
    entries = page.locator("#log > li")
    field = page.locator(f"{form} :is(select, input:not([type=hidden]))")
    if harmless:
        last = entries.first.get_attribute("id")
        enter(page, form, harmless)
        expect(entries.first).not_to_have_id(last)
        assert page.evaluate("asked") == 0
    before, shown = table.gm.sheet(hero), field.input_value()

    enter(page, form, losing)
    assert page.evaluate("asked") == 1
    expect(field).to_have_value(shown)
    if system == "wod" and form == "#rate-willpower":
        expect(page.locator(f"{form} i.on")).to_have_count(harmless)
    assert table.gm.sheet(hero) == before

    page.evaluate("window.agreed = true")
    last = entries.first.get_attribute("id")
    enter(page, form, losing)
    expect(entries.first).not_to_have_id(last)
    assert page.evaluate("asked") == 2
    assert table.gm.sheet(hero) != before


def test_it_asks_again_after_an_edit_that_was_agreed_to_but_not_made(screens, live_table):
    table = live_table("wod")
    hero = table.character(table.player, willpower={"rating": 8, "points": 6})
    table.gm.patch(table.path(""), approvals=True)
    page = screens.logged_in("player" + table.suffix, PHONE)
    page.add_init_script("window.asked = 0; window.confirm = () => ++asked")
    visit(page, f"/characters/{hero}/")
    tap(page, "#editing")
    turn_to(page, "state")
    for times, rating in enumerate([2, 3], 1):
        enter(page, "#rate-willpower", rating)
        tap(page, "#offer[open] [data-closes]")
        assert page.evaluate("asked") == times
