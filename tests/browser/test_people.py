"""Coming back, being removed, and being given a character or a campaign."""

from tests.axe import violations
from tests.browsing import NARROW, snap, tap, visit
from tests.expecting import expect
from tests.people import PASSWORD, Person


def questions_on(page):
    asked = []
    page.on("dialog", lambda dialog: asked.append(dialog.message))
    return asked


def fits(page, name):
    snap(page, name)
    assert page.evaluate("document.documentElement.scrollWidth") <= NARROW["viewport"]["width"]
    assert not (report := violations(page)), report


def test_a_guest_who_lost_the_login_gets_the_character_back(screens, live_table):
    table = live_table()
    made = Person(origin=table.origin).post(f"invites/{table.invite}/guests/", name="Алёна")
    lost = Person(made["id"], made["token"], table.origin)
    table.character(lost, "Моль")

    phone = screens.open(NARROW, "ru")
    phone.goto(f"/join/{table.invite}/")
    expect(phone.locator("#namesake")).to_be_hidden()
    phone.fill("[name=name]", "алена")
    phone.press("[name=name]", "Enter")
    expect(phone.locator(".error")).to_contain_text("уже есть")
    fits(phone, "namesake-at-the-door")
    tap(phone, "#namesake")
    phone.wait_for_url("**/characters/new/**")

    gm = screens.logged_in(f"gm{table.suffix}", NARROW, locale="ru")
    asked = questions_on(gm)
    visit(gm, f"/{table.path('settings/')}")
    gm.locator("#members").scroll_into_view_if_needed()
    fits(gm, "namesakes")
    tap(gm, f"#member-{lost.id} .quiet")
    expect(gm.locator("#invites")).to_contain_text("может остаться")
    assert "Алёна (1)" in asked[0]
    assert "Моль" in asked[0]
    gm.locator("#invites").scroll_into_view_if_needed()
    fits(gm, "after-a-removal")

    [kept] = table.gm.get(table.path("characters/"))["results"]
    visit(gm, f"/characters/{kept['id']}/")
    tap(gm, "#archived button")
    tap(gm, ".chip.mode")
    tap(gm, "#give button")
    expect(gm.locator("#give select:invalid")).to_have_count(1)
    assert len(asked) == 1
    fits(gm, "give")
    gm.select_option("#give select", label="алена")
    tap(gm, "#give button")
    expect(gm.locator("#give")).to_have_count(0)
    assert "Моль" in asked[1]
    phone.goto("/")
    expect(phone.locator("main")).to_contain_text("Моль")

    table.gm.delete(table.path(""))
    phone.reload()
    fits(phone, "campaign-deleted")
    tap(phone, "[id^=notice-] button")
    expect(phone.locator("[id^=notice-]")).to_have_count(0)


def test_a_player_is_made_gm_in_the_middle_of_a_session(screens, live_table):
    table = live_table()
    table.open_session(table.character(table.player), table.character(table.fellow, "Anvil"))
    gm = screens.logged_in(f"gm{table.suffix}", NARROW, locale="ru")
    visit(gm, f"/{table.path('settings/')}")
    gm.locator("#members").scroll_into_view_if_needed()
    for person, now in ((table.player, "true"), (table.fellow, "false")):
        tap(gm, f"#member-{person.id} summary")
        fits(gm, f"promoting-{now}")
        tap(gm, f"#member-{person.id} [name=share_sessions][value={now}]")
        expect(gm.locator(f"#member-{person.id} [value=player]")).to_be_visible()
    for name, cards in (("player", 2), ("fellow", 0)):
        page = screens.logged_in(f"{name}{table.suffix}", NARROW, locale="ru")
        visit(page, f"/{table.path('dashboard/')}")
        expect(page.locator("#cards article")).to_have_count(cards)
        expect(page.locator("[id^=playing-]")).to_have_count(0 if cards else 1)
        fits(page, f"new-gm-{name}")


def test_an_invite_is_kept_from_the_login_to_signing_up(screens, live_table):
    table, page = live_table(), screens.open()
    page.goto(f"/join/{table.invite}/")
    tap(page, "header .me")
    tap(page, "text=No account? Sign up")
    page.fill("[name=username]", f"newcomer{table.suffix}")
    page.fill("[name=password]", PASSWORD)
    tap(page, "main .primary")
    page.wait_for_url(f"**/characters/new/?campaign={table.id}")
