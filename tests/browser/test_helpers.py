"""What the other browser tests rely on."""

import pytest
from playwright.sync_api import Error

from tests.axe import violations
from tests.browsing import NARROW, PHONE, tap
from tests.expecting import expect

PLAIN = "<section><p>Plain</p></section>" * 3
FAINT = {
    "ink": "<section><p style='color: #ddd'>Faint</p></section>",
    "ground": "<div style='background: #222'><section><p>Faint</p></section></div>",
    "opacity": "<section style='opacity: .2'><p>Faint</p></section>",
    "size": "<section style='color: #888'><p style='font-size: 30px'>Big</p><p>Faint</p></section>",
    "barely": "<section><p style='color: #777'>Faint</p></section>",
    "thin ink": "<section><p style='color: #0003'>Faint</p></section>",
    "thin ground": "<div style='background: #000d'><section><p>Faint</p></section></div>",
    "faded ground": "<div style='opacity: .2'><p style='background: #fff'>Faint</p></div>",
    "place": "<div style='position: relative'><div style='background: #222; height: 90px'></div>"
    "<p style='position: absolute; top: 0'>Faint</p></div>",
    "state": "<input disabled style='color: #ddd; background: #fff' value=Off aria-label=Off>"
    "<input style='color: #ddd; background: #fff' value=Faint aria-label=On>",
}


def test_a_tap_waits_for_the_scripts_of_a_page_that_is_loading(screens, live_table):
    table = live_table()
    moth = table.character(table.player)
    page = screens.logged_in(f"player{table.suffix}")
    page.route("**/js/page.*", lambda route: (page.wait_for_timeout(1000), route.continue_()))
    page.goto(f"/characters/{moth}/", wait_until="commit")
    tap(page, "#roll-grace")
    expect(page.locator("#tray-check[data-ui-open]")).to_be_visible()


@pytest.mark.parametrize("difference", FAINT)
def test_axe_finds_the_one_faint_text_among_others_like_it(screens, difference):
    page = screens.open()
    head = "<html lang=en style='background: #fff'><title>Page</title>"
    page.set_content(f"{head}<main><h1>Page</h1>{PLAIN}</main>")
    assert violations(page) == ""
    add = "(main, html) => main.insertAdjacentHTML('beforeend', html)"
    page.locator("main").evaluate(add, FAINT[difference] + PLAIN)
    assert "color-contrast" in violations(page)


def test_a_tab_that_is_used_again_remembers_nothing(screens, live_table):
    first = screens.logged_in(f"gm{live_table().suffix}", NARROW, color_scheme="dark")
    first.goto("/account/")
    first.evaluate("localStorage.left = 'behind'")
    first.evaluate("addEventListener('beforeunload', () => console.error('Cut off'))")
    screens.close()
    assert screens.complaints == []
    again = screens.open(PHONE)
    again.goto("/account/")
    assert again is first
    assert "/login/" in again.url
    dark = "matchMedia('(prefers-color-scheme: dark)').matches"
    seen = again.evaluate(f"[localStorage.length, history.length, innerWidth, {dark}]")
    assert seen == [0, 2, 390, False]

    again.add_init_script("window.left = 'behind'")
    screens.close()
    assert again.is_closed()


def test_a_tab_that_cannot_be_wiped_is_closed(screens, monkeypatch):
    def interrupted(_address):
        raise Error("Interrupted by another navigation")

    page = screens.open()
    monkeypatch.setattr(page, "goto", interrupted)
    screens.close()
    assert page.is_closed()


def test_a_failed_request_is_a_complaint_unless_its_page_is_being_left(screens, live_table):
    table, asked = live_table("wod"), "**/do/appraise_character/"
    page = screens.logged_in(f"player{table.suffix}")
    asking = f"/characters/new/?campaign={table.id}"

    def failure():
        return page.expect_console_message(lambda message: "Failed to fetch" in message.text)

    page.route(asked, lambda _unanswered: None)
    with page.expect_request(asked):
        page.goto(asking)
    with failure():
        page.goto("/account/")
    assert screens.complaints == []

    page.route(asked, lambda route: route.abort("connectionreset"))
    with failure():
        page.goto(asking)
    assert len(screens.complaints) == 1
    screens.overlook("Failed to fetch")
