from tests.axe import violations
from tests.browsing import NARROW, snap, tap, visit
from tests.expecting import expect


def test_a_lone_character_is_deleted_from_its_sheet(live_table, screens):
    table = live_table()
    lone = table.player.post("characters/", system="ghouls", name="Моль", sheet={})["id"]
    page = screens.logged_in(f"player{table.suffix}", NARROW, locale="ru")
    visit(page, f"/characters/{lone}/")
    expect(page.locator("#delete-character")).to_be_hidden()
    page.check("#editing")
    tap(page, "#delete-character summary")
    page.locator("#delete-character button").scroll_into_view_if_needed()
    snap(page, "delete-character")
    assert not violations(page)
    tap(page, "#delete-character button")
    page.wait_for_url(f"{screens.origin}/")
    expect(page.locator("main")).not_to_contain_text("Моль")
    table.player.get(f"characters/{lone}/", 404)
