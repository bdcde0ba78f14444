"""Buttons are found on the pages themselves, and told apart by what they do."""

import json
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from django.db import transaction

from rules.systems import SYSTEMS
from sessions.models import Event
from tests.browser.samples import play_the_sample
from tests.browsing import LAPTOP, NARROW, turn_to, visit
from tests.people import Table

pytestmark = pytest.mark.once

ROOT = Path(__file__).parents[2]
# These would do something at each tap, but a second in haste is a slip, not a count.
ONCE = {"next_turn", "edit_turn", "two_d6.new_day", "two_d6.pass_day", "wod.begin_phase"}
# Undo cannot take these back. Every other one-tap button has a way back, or loses nothing.
ASKING = {
    *("reveal_character", "reveal_clock", "reveal_event", "remove_portrait", "end_session"),
    *("revoke_invite", "revoke_token", "set_role", "remove_member", "withdraw_character"),
}


def lay(table):
    """The system's sample evening, with something for every counting button to count."""
    _session, cast = play_the_sample(table)
    table.gm.post(f"characters/{cast[0]}/counters/", name="Arrows", value=10)
    table.gm.post(table.path("npcs/"), name="Lurker")
    clock = table.gm.post(table.path("clocks/"), name="Doom", segments=12, hidden=True)["id"]
    table.gm.post(table.path(f"clocks/{clock}/tick/"), by=6)
    table.gm.post(table.path("turns/"))
    return [f"/campaigns/{table.id}/dashboard/", *(f"/characters/{each}/" for each in cast)]


class Buttons(HTMLParser):
    """Each button that makes a request by itself."""

    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "button" and "hx-post" in attrs and "aria-disabled" not in attrs:
            self.found.append(attrs)


def request_of(button):
    form = json.loads(button.get("hx-vals", "{}"))
    return button["hx-post"], form | ({button["name"]: button["value"]} if "name" in button else {})


def does_it_count(table, browser, page, button):
    """It is still there after a tap, and a second tap changes the same things again."""
    changed, log = [], Event.objects.filter(journal_id=table.id).order_by("seq")
    with transaction.atomic():
        for _tap in range(2):
            before = log.last().seq
            done = browser.post(*request_of(button)).status_code == 204
            event = done and log.filter(seq__gt=before).last()
            if not event or event.dice or event.action == "character.created":
                break
            changed.append(event.changes)
        transaction.set_rollback(True)
    if len(changed) < 2 or not all(changed):
        return False
    with transaction.atomic():
        browser.post(*request_of(button))
        again = Buttons(browser.get(page).content.decode()).found
        transaction.set_rollback(True)
    same = [each for each in again if request_of(each) == request_of(button)]
    return any(each.get("id") == button.get("id") for each in same)


@pytest.mark.slow
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_button_that_counts_says_so(db, system, settings):
    settings.RATE_LIMITS = False
    table = Table(system)
    browser, counting, unmarked = table.gm.browser(), set(), set()
    for page in lay(table):
        for button in Buttons(browser.get(page).content.decode()).found:
            name = button["hx-post"].split("/")[2]
            if "data-repeats" in button:
                counting.add(name)
            elif name not in ONCE and does_it_count(table, browser, page, button):
                unmarked.add(f"{name} {button.get('id', '')}")
    assert unmarked == set()
    assert {"step_counter", "tick_clock"} < counting


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_counting_button_counts_rapid_taps_on_a_slow_line(screens, live_table, system):
    table = live_table(system)
    dashboard, *sheets = lay(table)
    for device, paths in [(LAPTOP, [dashboard]), (NARROW, sheets)]:
        page = screens.logged_in(f"gm{table.suffix}", device)
        page.add_init_script(SLOW_LINE)
        tried = set()
        for path in paths:
            visit(page, path)
            page.evaluate(
                "document.querySelectorAll('.clocks details').forEach((d) => d.open = true)"
            )
            turn_to(page, "state")
            for editing in (False, True):
                page.evaluate("(on) => { if (window.editing) editing.checked = on }", editing)
                shown = page.evaluate_handle(SHOWN)
                for place, kind in enumerate(shown.evaluate(f"(all) => all.map({KIND})")):
                    if kind not in tried:
                        button = shown.get_property(str(place)).as_element()
                        if button.is_visible() and hurry(page, table, button):
                            tried.add(kind)
        assert len(tried) >= 4


SLOW_LINE = """
  window.sent = [];
  const quick = window.fetch;
  window.fetch = async (...request) => {
    await new Promise((resume) => setTimeout(resume, 250));
    const response = await quick(...request);
    if (request[1]?.method === "POST") sent.push([request[0], response.status]);
    return response;
  };
"""
RECONNECT = """() => {
  window.redrawn = false;
  Live.root.addEventListener("redrawn", () => (redrawn = true), { once: true });
  Live.connect();
}"""
SHOWN = "[...document.querySelectorAll('[data-repeats]')].filter((b) => b.checkVisibility())"
# Buttons that differ only in their row are of one kind. A pool's id is a word.
KIND = r"""(b) => [b.getAttribute("hx-post").split("/")[2], b.value, b.getAttribute("hx-vals")]
  .join().replace(/[a-z0-9]{20}|"pool": "\w+"/g, "")"""


def hurry(page, table, button):
    """Three taps on one spot, which are then undone. False if the rules forbid the first."""
    if button.get_attribute("aria-disabled"):
        return False
    address, start = button.get_attribute("hx-post"), table.gm.get(table.path("dashboard/"))["seq"]
    button.evaluate("(b) => { sent.length = 0; b.scrollIntoView({ block: 'center' }) }")
    box = button.bounding_box()
    for _tap in range(3):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(80)
    page.wait_for_function("() => !document.querySelector('[data-ui-busy]')", polling=50)
    page.wait_for_function("() => sent.length >= 3", timeout=5000, polling=50)
    sent = page.evaluate("sent")
    logged = table.gm.get(table.path(f"events/?after={start}"))["results"]
    assert [each for each, _status in sent] == [address] * 3
    assert len(logged) == sum(status == 204 for _address, status in sent)
    if logged:
        page.evaluate("Live.disconnect()")  # One drawing for the three undos.
        for event in reversed(logged):
            table.gm.undo(event)
        page.evaluate(RECONNECT)
        page.wait_for_function("() => redrawn", polling=50)
    return bool(logged)


def test_what_cannot_be_undone_is_not_done_by_one_tap():
    buttons = [
        tag
        for template in (ROOT / "templates").rglob("*.html")
        for tag in re.findall(r"<button\b[^>]*>", template.read_text())
    ]
    for name in ASKING:
        offering = [tag for tag in buttons if f'{{% do "{name}"' in tag]
        assert offering, name
        assert all("hx-confirm" in tag for tag in offering), name
