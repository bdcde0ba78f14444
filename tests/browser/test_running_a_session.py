"""A scene with a GM and two players that uses every aid."""

from tests.browsing import PHONE, snap, tap, visit
from tests.expecting import expect


def seated(screens, table, *names):
    """The GM at the dashboard, and each player at a sheet."""
    owners = {"player": table.player, "fellow": table.fellow}
    ids = [table.character(owner, name) for owner, name in zip(owners.values(), names, strict=True)]
    table.open_session(*ids)
    pages = [screens.logged_in(f"gm{table.suffix}")]
    visit(pages[0], f"/campaigns/{table.id}/dashboard/")
    for username, character, locale in zip(owners, ids, ["ru", "en"], strict=True):
        pages.append(screens.logged_in(username + table.suffix, PHONE, locale=locale))
        visit(pages[-1], f"/characters/{character}/")
    return pages


def test_a_scene_with_every_aid(screens, live_table):
    table = live_table()
    gm, moth, anvil = seated(screens, table, "Moth", "Anvil")

    tap(gm, "#write summary")
    gm.fill("#log-scene [name=text]", "Последний поезд")
    tap(gm, "#log-scene button")
    expect(moth.locator("#log .scene")).to_have_text("Последний поезд")
    tap(gm, "#write summary")

    tap(gm, "#npc-tool summary")
    expect(gm.locator("#new-npc [name=name]")).to_be_focused()
    gm.keyboard.type("Dove")
    snap(gm, "aids-npc")
    tap(gm, "text=Add hidden")
    tap(gm, ".card.hidden .menu summary")
    tap(gm, ".card.hidden >> text=Copy")
    expect(gm.locator(".card.hidden h2")).to_have_text(["Dove", "Dove 2"])
    tap(gm, ".card.hidden summary")
    gm.locator(".card.hidden form [name=attribute][value=senses]").first.check()
    snap(gm, "aids-npc-roll")
    tap(gm, ".card.hidden form .primary")
    expect(gm.locator("#log .headline")).to_have_count(1)

    tap(gm, "#clock-tool summary")
    gm.fill("#new-clock [name=name]", "Sirens")
    tap(gm, "#new-clock [value=false]")
    gm.locator("#clocks > li > button").click(click_count=2, delay=30)
    expect(moth.locator("#clocks")).to_contain_text("2/6")
    assert "Dove" not in moth.content()

    tap(gm, "#ask-tool summary")
    gm.check("#ask [name='input.attribute'][value=grace]")
    gm.check("#ask [type=checkbox][name='input.danger']")
    gm.check("#ask [name=hidden]")
    gm.fill("#ask [name=label]", "Jump the gap")
    snap(gm, "aids-ask")
    anvil.context.set_offline(True)
    tap(gm, "#ask .primary")
    expect(moth.locator("#tray-check")).to_be_visible()
    expect(moth.locator("#roll-grace")).to_be_checked()
    expect(moth.locator("#use-danger")).to_be_hidden()
    expect(moth.locator("#tray-check .odds")).to_contain_text("скрыто")
    snap(moth, "aids-summons")
    tap(moth, "#tray-check .primary")
    expect(gm.locator(".replies .answered")).to_have_count(1)
    expect(gm.locator(".replies")).to_contain_text("Waiting")
    anvil.context.set_offline(False)
    expect(anvil.locator("#tray-check")).to_be_visible()
    tap(anvil, "#tray-check .primary")
    expect(gm.locator(".replies .answered")).to_have_count(2)
    expect(anvil.locator(".summons")).to_have_count(0)

    tap(gm, ".card.hidden .menu summary")
    tap(gm, ".card.hidden >> text=Reveal")
    tap(gm, "#turns-tool summary")
    tap(gm, "#start-turns")
    gm.fill("#turn-entries li:has-text('Anvil') [name=number]", "9")
    expect(moth.locator("#turns li")).to_have_text(["Anvil", "Moth", "Dove"])
    snap(gm, "aids-turns")
    gm.keyboard.press("Escape")
    tap(gm, "#next-turn")
    expect(moth.locator("#turns [aria-current]")).to_have_text("Moth")
    expect(gm.locator(".card.acting h2")).to_have_text("Moth")

    moth.fill("#free-roll [name=expression]", "4d6k3")
    moth.keyboard.press("Enter")
    expect(moth.locator("#free-roll .error")).to_be_visible()
    moth.fill("#free-roll [name=expression]", "2к6 + 3 прыжок")
    tap(moth, "#more-free summary")
    moth.check("#free-roll [value=blind]")
    tap(moth, "#free-roll .line button")
    expect(moth.locator("#result")).to_contain_text("видит только мастер")
    expect(gm.locator("#log")).to_contain_text("прыжок")
    assert "прыжок" not in anvil.content()
    tap(gm, "#log li:has-text('прыжок') .reveal")
    expect(anvil.locator("#log li").first).to_contain_text("прыжок")

    tap(anvil, "#result [data-dismiss]")
    tap(anvil, "#editing")
    anvil.fill("#add-counter [name=name]", "Bullets")
    anvil.fill("#add-counter [name=maximum]", "6")
    tap(anvil, "#add-counter button")
    tap(anvil, "#editing")
    tap(gm, "[aria-label='Bullets −1']")
    expect(anvil.locator(".counters strong")).to_have_text("5/6")

    tap(gm, ".card:has-text('Anvil') .taps >> text=Wound")
    expect(anvil.locator("#wounds .mark.taken")).to_have_count(1)
    tap(gm, "#log li:has-text('Wound') .undo")
    expect(anvil.locator("#wounds .mark.taken")).to_have_count(0)
    expect(anvil.locator("#log .undone .told")).to_have_css("text-decoration-line", "line-through")

    tap(gm, "#notes-tool summary")
    gm.fill("#gm-note textarea", "Dove is the traitor")
    expect(gm.locator("#gm-note[data-ui-saved]")).to_be_attached()
    gm.keyboard.press("Escape")
    snap(gm, "aids-dashboard")
    moth.evaluate("Tray.dismissResult(), scrollTo(0, 0)")
    snap(moth, "aids-sheet")

    visit(moth, f"/campaigns/{table.id}/log/")
    moth.fill("[name=q]", "ПОСЛЕДНИЙ")
    moth.keyboard.press("Enter")
    expect(moth.locator("#log > li")).to_have_count(1)
    snap(moth, "aids-log")
    tap(moth, "#log .permalink")
    expect(moth.locator("#copies input").nth(2)).to_have_value(
        f"[b]gm{table.suffix}[/b]: Последний поезд [url={moth.url}]#8[/url]"
    )

    for step in (".hunger-4", ".hunger-2", ".frenzied"):
        tap(gm, ".card:has-text('Moth') .taps >> text=Hunger")
        expect(gm.locator(f".card {step}")).to_be_visible()
    tap(gm, "text=End the session")
    expect(gm.locator("#turning-points")).to_contain_text("Frenzy")
    expect(gm.locator("#gm-note textarea")).to_have_value("Dove is the traitor")
    gm.fill("#edit-summary textarea", "They **caught** the train.")
    visit(anvil, gm.url)
    expect(anvil.locator("#summary strong")).to_have_text("caught")
    expect(anvil.locator("#came .entry strong")).to_have_text(["Moth", "Anvil", "Dove"])
    snap(gm, "aids-recap")
    with anvil.expect_download() as download:
        tap(anvil, "#downloads summary")
        tap(anvil, "#for-me")
    text = download.value.path().read_text()
    assert "They **caught** the train." in text
    assert "traitor" not in text


def test_the_dashboard_says_what_waits_for_the_gm(screens, live_table):
    table = live_table()
    table.open_session(table.character(table.player, "Moth"))
    gm = screens.logged_in(f"gm{table.suffix}")
    visit(gm, f"/{table.path('dashboard/')}")
    opened = gm.locator("#log li:has-text('Session opened') .by strong")
    expect(opened).to_have_text(f"gm{table.suffix}")

    table.fellow.post("characters/", name="Anvil", system="ghouls", campaign=table.id, sheet={})
    tap(gm, "#board button:text('Approve')")
    expect(gm.locator("#log li, #latecomers").get_by_text("Anvil").first).to_be_visible()
    expect(gm.locator("#board button:text('Approve')")).to_have_count(0)

    guard = table.gm.post(table.path("npcs/"), name="Guard")["id"]
    table.gm.post(table.path("requests/"), characters=[guard], input={"attribute": "might"})
    tap(gm, ".replies >> text=Answer")
    expect(gm.locator("#tray-check")).to_be_visible()


def test_a_guest_who_comes_late_appears_on_the_open_dashboard(screens, live_table):
    table = live_table()
    table.open_session()
    gm = screens.logged_in(f"gm{table.suffix}")
    visit(gm, f"/{table.path('dashboard/')}")
    guest = screens.open(PHONE)
    guest.goto(f"/join/{table.invite}/")
    expect(guest.locator("[name=name]")).to_be_focused()
    guest.keyboard.type("Kostya\n")
    guest.check("[value=grace]")
    for field in ("name", "start.concept", "start.talent", "start.flaw"):
        guest.fill(f"[name='{field}']", "Moth")
    tap(guest, "main .primary")
    expect(gm.locator(".card h2")).to_have_text("Moth")


def test_enter_in_a_form_that_can_hide_hides(screens, live_table):
    table = live_table()
    gm = screens.logged_in(f"gm{table.suffix}")
    visit(gm, f"/{table.path('dashboard/')}")
    for tool, hidden in [("clock", "#clocks .secret"), ("npc", ".card.hidden")]:
        tap(gm, f"#{tool}-tool summary")
        gm.fill(f"#new-{tool} [name=name]", "Doom")
        gm.keyboard.press("Enter")
        expect(gm.locator(hidden)).to_have_count(1)
    assert "Doom" not in str(table.player.events(table.id))


def test_what_is_folded_is_within_reach(screens, live_table):
    table = live_table("wod")
    table.open_session(table.character(table.player), kind="game_day")
    gm = screens.logged_in(f"gm{table.suffix}")
    visit(gm, f"/{table.path('log/')}")
    expect(gm.locator("#log > li")).to_contain_text(["Session opened"])
    expect(gm.locator("#log")).not_to_contain_text("approved")
    tap(gm, "text=Older")
    expect(gm.locator("#log")).to_contain_text("approved")
    tap(gm, "#narrowing summary")
    gm.select_option("[name=kind]", "roll")
    expect(gm.locator("#log")).to_contain_text("Nothing fits")
    expect(gm.locator("[name=kind]")).to_be_visible()

    visit(gm, f"/{table.path('dashboard/')}")
    gm.fill("#free-roll [name=expression]", "d6")
    expect(gm.locator("#more-free")).to_be_visible()
    tap(gm, "#turns-tool summary")
    expect(gm.locator("#turns-tool #throw-initiative")).to_be_visible()
    table.gm.post(table.path("npcs/"), name="Thug")
    expect(gm.locator("#tools > #throw-initiative")).to_be_attached()
    tap(gm, "#session-menu summary")
    expect(gm.get_by_role("link", name="Whole campaign")).to_be_visible()
    tap(gm, "#session-menu >> text=Pause")
    expect(gm.locator("#session-bar .badge")).to_have_text("Paused")
    tap(gm, "text=Resume")
    expect(gm.locator("#session-bar .badge")).to_have_count(0)
    expect(gm.locator("#free-roll [name=expression]")).to_have_value("d6")

    tap(gm, "text=End the session")
    tap(gm, "#downloads > summary")
    gm.fill("#rename [name=title]", "The last train")
    expect(gm.locator("h1")).to_have_text("The last train")
    tap(gm, "#downloads #awarding summary")
    gm.fill("#award-session [name=amount]", "2")
    tap(gm, "#award-session .primary")
    expect(gm.locator(".columns #awarding summary")).to_have_text("Award more experience")


def test_an_open_dashboard_keeps_to_its_session_among_several(screens, live_table):
    table = live_table()
    gm = screens.logged_in(f"gm{table.suffix}")
    visit(gm, f"/{table.path('dashboard/')}")
    title, state = gm.locator("#session-bar h1"), gm.locator("#session-bar > .badge")

    def open_session(name):
        return table.gm.post(table.path("sessions/"), title=name)["id"]

    with gm.expect_response("**shown=*"):
        first = open_session("First")
    assert gm.url.endswith("/dashboard/")
    gm.fill("#free-roll [name=expression]", "d6")
    second = open_session("Second")
    tap(gm, "#session-menu summary")
    tap(gm, "#session-menu >> text=Pause")
    expect(state).to_have_text("Paused")
    expect(title).to_have_text("First")
    tap(gm, "text=Resume")
    expect(state).to_have_count(0)
    gm.press("#free-roll [name=expression]", "Enter")
    expect(gm.locator("#log .free-roll")).to_have_count(1)
    assert table.gm.events(table.id)[-1]["session"] == first
    tap(gm, "#write summary")
    gm.fill("#log-note [name=text]", "For the first table")
    gm.reload()
    gm.goto("/")
    gm.go_back()
    with gm.expect_navigation():
        tap(gm, ".language button")
    expect(gm.locator("#log-note [name=text]")).to_have_value("For the first table")
    expect(title).to_have_text("First")
    snap(gm, "kept-session")

    table.gm.post(f"sessions/{first}/end/")
    expect(state).to_have_text("Завершена")
    table.gm.post(f"sessions/{second}/end/")
    expect(title).to_have_text("Night")
    open_session("Third")
    expect(title).to_have_text("Third")
    assert gm.url.endswith("/dashboard/")


def test_a_form_with_an_error_writes_to_the_session_that_its_page_shows(screens, live_table):
    table = live_table()
    gm, box = screens.logged_in(f"gm{table.suffix}"), "#free-roll [name=expression]"
    visit(gm, f"/{table.path('dashboard/')}")
    gm.fill(box, "2x6")
    gm.press(box, "Enter")
    expect(gm.locator("#free-roll [data-ui-error]").first).to_be_visible()
    session = table.open_session()
    expect(gm.locator("#session-bar h1")).to_have_text("Evening")
    gm.fill(box, "2d6")
    with gm.expect_response("**/roll_at_table/**"):
        gm.press(box, "Enter")
    roll = table.gm.events(table.id)[-1]
    assert (roll["kind"], roll["session"]) == ("roll", session)
