"""Coming to a table, and making a token for a script."""

from tests.browsing import PHONE, snap, tap, visit
from tests.expecting import expect
from tests.people import PASSWORD


def test_a_guest_of_another_campaign_sets_a_password_and_joins(screens, live_table):
    first, second = live_table(), live_table()
    page = screens.open(PHONE, "ru")
    page.goto(f"/join/{first.invite}/")
    page.fill("[name=name]", "Костя")
    tap(page, "main .primary")
    page.wait_for_url("**/characters/new/**")

    page.goto(f"/join/{second.invite}/")
    page.fill("[name=username]", f"kostya{second.suffix}")
    page.fill("[name=password]", PASSWORD)
    snap(page, "a-guest-elsewhere")
    tap(page, "main .primary")
    expect(page.locator("[name=password]")).to_have_count(0)
    page.wait_for_load_state()
    tap(page, "main .primary")
    page.wait_for_url(f"**/{second.path('')}")


def test_a_member_makes_a_token_that_works_everywhere(screens, live_table):
    page = screens.logged_in(f"gm{live_table().suffix}")
    page.goto("/account/#tokens")
    page.fill("#make-token [name=name]", "Bot")
    tap(page, "#make-token button")
    expect(page.locator("#new-token input")).not_to_be_empty()
    expect(page.locator("#tokens li:has-text('Bot')")).to_contain_text("Everywhere")


def test_a_lone_character_is_shown_its_systems_short_way_to_roll(screens, live_table):
    table = live_table("wod")
    lone = table.player.post("characters/", name="Vera", system="wod", sheet={})["id"]
    page = screens.logged_in(f"player{table.suffix}")
    visit(page, f"/characters/{lone}/")
    expect(page.get_by_placeholder("5 7 jump")).to_be_visible()


def test_a_guest_who_has_left_their_campaign_joins_another_with_no_password(screens, live_table):
    first, second = live_table(), live_table()
    page = screens.open(PHONE)
    page.goto(f"/join/{first.invite}/")
    page.fill("[name=name]", "Kostya")
    tap(page, "main .primary")
    tap(page, "text=go to the campaign")
    tap(page, ".tabs .last")
    tap(page, "#members >> text=Leave")
    page.wait_for_url(f"{screens.origin}/")
    page.goto(f"/join/{second.invite}/")
    tap(page, "main .primary")
    page.wait_for_url(f"**/{second.path('')}")
