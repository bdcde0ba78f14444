"""What a person is doing outlasts other people's changes and a lost connection."""

import pytest

from rules.systems import SYSTEMS
from tests.browser.samples import play_the_sample
from tests.browsing import PHONE, tap, turn_to, visit
from tests.expecting import expect

# Gives each field a value other than its first one.
FILL = """form => {
    for (const field of form.querySelectorAll("input:not([type=hidden]), select, textarea")) {
        if (field.matches("select")) field.selectedIndex = field.length - 2;
        else if (field.matches("[type=radio], [type=checkbox]")) field.checked = !field.checked;
        else field.value = field.type === "number" ? 3 : "Ёж";
    }
}"""
READ = "form => [...new FormData(form)]"


@pytest.fixture
def table(live_table):
    return live_table()


@pytest.fixture
def phone(screens, table, moth):
    page = screens.logged_in(f"player{table.suffix}", PHONE)
    visit(page, f"/characters/{moth}/")
    return page


@pytest.fixture
def cut_off(screens):
    """htmx reports each failed request in the console, and here they are meant."""
    yield
    screens.overlook("Failed to fetch")


def rolls(table):
    return [event for event in table.gm.events(table.id) if event["kind"] == "roll"]


def test_a_note_and_its_caret_survive_the_gms_changes(table, moth, phone):
    notes = phone.locator("#edit-notes textarea")
    turn_to(phone, "notes")
    notes.click()
    phone.keyboard.type("Owes coins")
    for _ in " coins":
        phone.keyboard.press("ArrowLeft")

    # Once before the note has saved itself, and once after.
    for wounds, typed in enumerate([" Ash", " ten"], 1):
        table.gm.act(moth, "ghouls.wound")
        expect(phone.locator("#wounds .mark.taken")).to_have_count(wounds)
        expect(notes).to_be_focused()
        expect(notes).to_be_in_viewport()
        phone.keyboard.type(typed)
        expect(phone.locator("#edit-notes[data-ui-saved]")).to_be_attached()
    expect(notes).to_have_value("Owes Ash ten coins")
    assert table.player.get(f"characters/{moth}/")["notes"] == "Owes Ash ten coins"


@pytest.mark.parametrize("key", SYSTEMS)
def test_the_dashboards_forms_survive_an_update(screens, live_table, key):
    table = live_table(key)
    play_the_sample(table)
    table.gm.post(table.path("npcs/"), name="Guard")
    table.gm.post(table.path("turns/"))
    gm = screens.logged_in(f"gm{table.suffix}")
    visit(gm, f"/{table.path('dashboard/')}")
    selectors = "#ask, #new-npc, #new-clock, #add-turn, .npc form, #free-roll, #log-note"
    forms = gm.locator(selectors).all()
    assert len(forms) == 7
    for form in forms:
        form.evaluate(FILL)
    typed = [form.evaluate(READ) for form in forms]
    tap(gm, "#ask-tool summary")
    gm.focus("#ask [name=label]")

    table.player.post(table.path("notes/"), text="Meanwhile")
    expect(gm.locator("#log")).to_contain_text("Meanwhile")
    assert [form.evaluate(READ) for form in forms] == typed
    expect(gm.locator("#ask [name=label]")).to_be_focused()


def test_a_roll_made_offline_fails_clearly_and_keeps_its_tray(table, phone, cut_off):
    tap(phone, "#roll-grace")
    tap(phone, "#use-danger")
    expect(phone.locator("#tray-check .odds")).to_contain_text("1d6")
    phone.context.set_offline(True)
    tap(phone, "#tray-check .primary")
    expect(phone.locator("#tray-check .error")).to_contain_text("No answer from the server")
    expect(phone.locator("#offline")).to_be_visible()
    assert rolls(table) == []

    phone.context.set_offline(False)
    expect(phone.locator("#offline")).to_be_hidden()
    tap(phone, "#tray-check .primary")
    expect(phone.locator("#result .die")).to_have_count(1)
    assert len(rolls(table)) == 1


def test_a_roll_whose_answer_is_lost_is_not_thrown_again(server, screens, table, phone, cut_off):
    def lose_the_answer(route):
        # Only the browser knows the test's host name.
        url = route.request.url.replace(screens.origin, server.origin)
        headers = route.request.all_headers() | {"origin": server.origin}
        assert route.fetch(url=url, headers=headers).ok
        route.abort("internetdisconnected")

    tap(phone, "#roll-grace")
    action = phone.get_attribute("#tray-check", "hx-post")
    phone.route(screens.origin + action, lose_the_answer, times=1)
    tap(phone, "#tray-check .primary")
    expect(phone.locator("#tray-check .error")).to_contain_text("No answer from the server")
    [thrown] = rolls(table)

    tap(phone, "#tray-check .primary")
    expect(phone.locator("#result .die")).to_have_count(2)
    assert rolls(table) == [thrown]


def test_a_withdrawn_request_closes_its_tray_without_asking_for_odds(table, moth, phone):
    request = table.gm.post(table.path("requests/"), input={"attribute": "grace"})["id"]
    expect(phone.locator("#tray-check .odds")).to_contain_text("%")
    phone.evaluate("document.addEventListener('forecast', () => (window.asked = true), true)")
    table.gm.delete(table.path(f"requests/{request}/"))
    expect(phone.locator(".summons")).to_have_count(0)
    expect(phone.locator(".tray[data-ui-open]")).to_have_count(0)
    assert not phone.evaluate("window.asked")


@pytest.mark.parametrize("typed", ["", "9999", "1.5"])
def test_a_wrong_number_that_a_request_hides_does_not_stop_the_roll(screens, live_table, typed):
    table = live_table("wod")
    page = screens.logged_in(f"player{table.suffix}", PHONE)
    visit(page, f"/characters/{table.character(table.player)}/")
    tap(page, "#pick-wits")
    page.fill("#roll-difficulty", typed)
    table.gm.post(table.path("requests/"), input={"traits": ["wits"], "difficulty": 8}, hidden=True)
    expect(page.locator("#roll-difficulty")).to_be_hidden()
    tap(page, "#tray-roll .throw .primary")
    expect(page.locator("#result .verdict").first).to_be_visible()
    assert rolls(table)[0]["result"]["difficulty"] == 8


@pytest.mark.parametrize("notes", [0, 10])
def test_a_result_goes_when_the_gm_undoes_its_roll_and_no_sooner(table, phone, notes):
    tap(phone, "#roll-grace")
    tap(phone, "#tray-check .primary")
    expect(phone.locator("#result .die").first).to_be_visible()
    [own] = rolls(table)
    table.gm.undo(table.gm.post(table.path("rolls/"), expression="d6"))
    expect(phone.locator("#log > .undone")).to_have_count(1)
    expect(phone.locator("#result .die").first).to_be_visible()
    for _ in range(notes):  # These push the roll out of the sheet's log.
        table.gm.post(table.path("notes/"), text="Meanwhile")
    table.gm.undo(own)
    expect(phone.locator("#result")).to_be_empty()
