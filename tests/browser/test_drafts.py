"""What was typed for one session is not lost, and is not offered to another."""

import pytest

from tests.browsing import tap, visit
from tests.expecting import expect

NOTE = "#log-note [name=text]"


@pytest.mark.parametrize(("path", "field"), [("dashboard/", NOTE), ("story/", "#post-text")])
def test_each_session_has_its_own_and_the_campaign_inherits_it(screens, live_table, path, field):
    table = live_table()
    first, second = table.open_session(), table.open_session()
    page = screens.logged_in(f"gm{table.suffix}")
    box = page.locator(field)

    def finds_in(session, text):
        visit(page, f"/{table.path(path)}?session={session}")
        expect(box).to_have_value(text)

    for session, text in [(first, "For the first"), (second, "For the second")]:
        finds_in(session, "")
        box.evaluate("(box) => box.closest('details')?.setAttribute('open', '')")
        box.fill(text)
    finds_in(first, "For the first")
    finds_in("all", "")
    table.gm.post(f"sessions/{first}/end/")
    finds_in(second, "For the second")
    finds_in("all", "For the first")
    tap(page, f"{field} >> xpath=ancestor::form//button")
    expect(box).to_have_value("")
    assert table.gm.events(table.id)[-1]["result"]["text"] == "For the first"
    finds_in("all", "")


def test_one_that_is_typed_as_a_session_opens_and_ends_is_sent_once(screens, live_table):
    table = live_table()
    page = screens.logged_in(f"gm{table.suffix}")
    dashboard, box = f"/{table.path('dashboard/')}", page.locator(NOTE)
    visit(page, dashboard)
    tap(page, "#write summary")
    box.fill("Before we begin")
    session = table.open_session()
    expect(page.locator("#log-note")).to_contain_text("Evening")
    visit(page, dashboard)
    expect(box).to_have_value("Before we begin")
    table.gm.post(f"sessions/{session}/end/")
    expect(page.locator("#session-bar h1")).to_have_text("Night")
    expect(box).to_have_value("Before we begin")
    tap(page, "#log-note button")
    expect(box).to_have_value("")
    visit(page, dashboard)
    expect(box).to_have_value("")


def test_back_does_not_bring_it_to_a_session_that_opened_meanwhile(screens, live_table):
    table = live_table()
    first = table.open_session()
    page = screens.logged_in(f"gm{table.suffix}")
    visit(page, f"/{table.path('dashboard/')}")
    tap(page, "#write summary")
    page.fill(NOTE, "For the first")
    page.goto("/")
    table.gm.post(table.path("sessions/"), title="Second")
    page.go_back()
    expect(page.locator("#live[data-ui-live] #log-note")).to_contain_text("Second")
    expect(page.locator(NOTE)).to_have_value("")
    visit(page, f"/{table.path('dashboard/')}?session={first}")
    expect(page.locator(NOTE)).to_have_value("For the first")


def test_an_edit_that_is_given_up_leaves_no_conflict_behind(screens, live_table):
    table = live_table()
    post = table.player.post(table.path("notes/"), text="First")["event"]["id"]
    page = screens.logged_in(f"player{table.suffix}")
    box = page.locator("#editing textarea")
    visit(page, f"/events/{post}/")
    box.fill("First, and a draft")
    page.goto("/")
    table.player.patch(f"notes/{post}/", text="Second")
    visit(page, f"/events/{post}/")
    expect(box).to_have_value("First, and a draft")
    box.fill("Second")
    expect(page.locator("#editing [name=base]")).to_have_value("Second")
    box.fill("Third")
    tap(page, "#editing .primary")
    expect(page.locator("#wordings")).to_contain_text("Second")
