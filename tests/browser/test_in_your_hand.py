"""Nobody misses their moment: on a phone's sheet, on the campaign's home, and in a fight."""

import pytest

from rules.systems import SYSTEMS
from sessions.demo import translated
from tests.axe import violations
from tests.browser.samples import play_the_sample
from tests.browsing import NARROW, snap, tap, visit
from tests.characters.pictures import opened, picture
from tests.expecting import expect
from tests.sessions.test_query_counts import everyday_roll

each_system = pytest.mark.parametrize("key", SYSTEMS)


def in_sight(page, selector):
    """Whole, and with no scrolling."""
    expect(page.locator(selector)).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") == 0


def hero_of(table, person, name):
    answers, _check = everyday_roll(SYSTEMS[table.system])
    new = {"system": table.system, "name": name, "campaign": table.id} | translated(answers)
    made = person.post("characters/", **new)
    if not made["approved"]:
        table.gm.post(f"characters/{made['id']}/approve/")
    return made["id"]


@each_system
def test_a_friends_roll_the_gms_note_and_your_turn_appear_on_a_phone(screens, live_table, key):
    table, system = live_table(key), SYSTEMS[key]
    own, friend = hero_of(table, table.player, "Моль"), hero_of(table, table.fellow, "Молот")
    table.open_session(own, friend)
    page = screens.logged_in(f"player{table.suffix}", NARROW, locale="ru", reduced_motion="reduce")
    visit(page, f"/characters/{own}/")
    tap(page, "#views [value=table]")
    tap(page, "#views [value=sheet]")
    expect(page.locator("#unread")).to_be_hidden()

    table.fellow.act(friend, system.key_of(system.check), **translated(everyday_roll(system)[1]))
    in_sight(page, "#news > :has-text('Молот') .verdict >> nth=0")
    table.gm.post(table.path("notes/"), text="Тайна", visibility="private")
    table.gm.post(table.path("notes/"), text="За дверью дышат")
    in_sight(page, "#news >> text=За дверью дышат")
    expect(page.locator("#unread b")).to_have_text("2")
    for character, number in [(own, 2), (friend, 1)]:
        table.gm.post(table.path("turns/entries/"), character=character, number=number)
    in_sight(page, "#your-turn")
    expect(page).to_have_title("(1) Моль · Ширма")
    snap(page, f"{key}-moments")
    assert not (report := violations(page)), report

    visit(page, f"/characters/{own}/")
    expect(page.locator("#unread b")).to_have_text("2")
    with page.expect_response("**/mark_read/**"):
        tap(page, "#views [value=table]")
    expect(page.locator("#log >> text=За дверью дышат")).to_be_in_viewport()
    expect(page.locator(".top .tabs")).to_be_in_viewport()
    assert table.player.get(table.path("read-position/"))["unread"] == 0
    tap(page, "#end-own-turn")
    expect(page).to_have_title("Моль · Ширма")
    assert [item["kind"] for item in table.fellow.get("me/inbox/")["results"]] == ["turn"]


def test_the_inbox_is_live_on_any_page_and_sounds_only_if_asked(screens, live_table):
    table = live_table()
    moth = table.character(table.player)
    page = screens.logged_in(f"player{table.suffix}", NARROW)
    page.goto("/")
    page.evaluate("() => { window.buzzes = 0; navigator.vibrate = () => buzzes++ }")
    page.wait_for_function("() => Inbox.json")
    table.gm.post(table.path("requests/"), characters=[moth], label="<b>Ambush")
    in_sight(page, "#waiting >> text=<b>Ambush")
    assert page.evaluate("[buzzes, 'audio' in Inbox]") == [0, False]
    tap(page, "#inbox summary")
    for way in ("vibration", "sound"):
        tap(page, f"#inbox [data-alert={way}]")
    table.gm.post(table.path("requests/"), characters=[moth], label="Again")
    expect(page.locator("#waiting-count")).to_have_text("2")
    assert page.evaluate("[buzzes, 'audio' in Inbox]") == [2, True]
    tap(page, "#inbox li a")
    expect(page.locator(".summons")).to_have_count(2)
    page.mouse.wheel(0, 400)
    page.wait_for_function("() => scrollY > 200")
    first, second = (each.bounding_box() for each in page.locator(".summons").all())
    assert first["y"] + first["height"] <= second["y"]


def test_a_player_among_37_finds_their_own_character_and_any_other(screens, live_table):
    table = live_table("wod")
    for number in range(36):
        table.character(table.gm, f"Ёж {number}")
    own = table.character(table.player, "Вера")
    table.gm.call("PUT", table.path("cover/picture/"), picture((1200, 400)))
    table.gm.patch(table.path("cover/"), pitch="Город, где никто не спит. " * 70)
    page = screens.logged_in(f"player{table.suffix}", NARROW, locale="ru")
    visit(page, f"/{table.path('')}")
    in_sight(page, f"#mine a.primary[href*='{own}']")
    snap(page, "among-37")
    page.fill("#sift-party", "еж 35")
    table.gm.post(table.path("npcs/"), name="Сторож", hidden=False)
    expect(page.locator("#party li")).to_have_count(38)
    expect(page.locator("#party li:visible strong")).to_have_text(["Ёж 35"])
    page.select_option("#party [name=sort]", "name")
    expect(page.locator("#party li:visible strong").first).to_have_text("Вера")

    gm = screens.logged_in(f"gm{table.suffix}")
    visit(gm, f"/{table.path('')}")
    tap(gm, "#new-session summary")
    expect(gm.locator("#attending :checked")).to_have_count(0)
    for words in ("ж 35", "вера"):
        gm.fill("#sift-attending", words)
        tap(gm, "[data-ticks=all]")
    tap(gm, "#open-session .primary")
    expect(gm.locator(".card h2")).to_have_text(["Ёж 35", "Вера"])


@each_system
def test_four_players_against_eight_enemies_fit_a_laptop(screens, live_table, key):
    table = live_table(key)
    session, cast = play_the_sample(table, "ru")
    for number in range(4 - len(cast)):
        late = hero_of(table, table.fellow, f"Опоздавший {number}")
        table.gm.post(f"sessions/{session}/characters/", character=late)
    gm = screens.logged_in(f"gm{table.suffix}", locale="ru")
    visit(gm, f"/{table.path('dashboard/')}")
    for made, name in enumerate(["Охранник", "Снайпер"], 1):
        tap(gm, "#npc-tool summary")
        gm.fill("#new-npc [name=name]", name)
        gm.fill("#new-npc [name=count]", "4")
        tap(gm, "#new-npc .primary")
        expect(gm.locator(".npc-row.hidden")).to_have_count(4 * made)
    tap(gm, ".npc-row .menu summary")
    assert not (report := violations(gm)), report
    tap(gm, ".npc-row .menu [name=group]")
    expect(gm.locator(".npc-row.hidden h2")).to_have_text([f"Снайпер {n}" for n in range(1, 5)])
    table.gm.post(table.path("turns/"))
    in_sight(gm, "#next-turn")
    expect(gm.locator(".card")).to_have_count(12)
    for card in gm.locator(".card").all():
        expect(card).to_be_in_viewport(ratio=1)
    snap(gm, f"{key}-fight")
    table.gm.post(table.path("npcs/"), name="Толпа", count=20)
    gm.locator(".npc-row >> nth=27").scroll_into_view_if_needed()
    expect(gm.locator("#next-turn")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    ("key", "taps"),
    [
        ("ghouls", ["#roll-grace", "#use-danger", "#tray-check .chip input"]),
        ("two_d6", ["[name=skill]", "[data-opens=tray-contest]"]),
        (
            "wod",
            ["#pick-wits", "#pick-alertness", "#use-specialty", "#tray-roll [data-step] >> nth=-1"],
        ),
    ],
)
def test_a_tray_is_saved_and_opens_again_as_it_was_set(screens, live_table, key, taps):
    table = live_table(key)
    hero = hero_of(table, table.player, "Moth")
    page = screens.logged_in(f"player{table.suffix}", NARROW, reduced_motion="reduce")
    visit(page, f"/characters/{hero}/")
    tray, fields = page.locator(".tray[data-ui-open]"), "() => [...new FormData(Tray.open)]"
    for selector in taps:
        page.locator(selector).first.dispatch_event("click")
    tap(page, ".tray[data-ui-open] .save-roll")
    expect(tray.locator("[name=label]")).to_be_focused()
    page.keyboard.type("<Bite>")
    tap(page, ".tray[data-ui-open] .save-roll")
    expect(page.locator("#saved-rolls button[data-saved]")).to_have_text("<Bite>")
    was, odds = page.evaluate(fields), tray.locator(".legend").text_content()
    visit(page, f"/characters/{hero}/")
    tap(page, "#saved-rolls button")
    expect(tray.locator(".legend")).to_have_text(odds)
    assert page.evaluate(fields) == was
    expect(tray.locator(".legend small").first).to_be_hidden()
    tap(page, ".tray[data-ui-open] .throw .primary")
    expect(page.locator("#result q")).to_have_text("<Bite>")
    tap(page, "#result [data-copy]")
    expect(page.locator("#toast")).to_have_text("Copied")
    copied = page.input_value("#result input:not([type=checkbox], [type=radio])")
    assert copied == table.player.events(table.id)[-1]["text"]


def test_a_saved_roll_says_when_part_of_it_has_left_the_sheet(screens, live_table):
    table = live_table()
    moth = table.character(table.player, qualities=[{"id": "q", "name": "Quick"}])
    roll = {"action": "ghouls.check", "input": {"attribute": "grace", "qualities": ["q"]}}
    table.player.post(f"characters/{moth}/saved-rolls/", name="Dash", **roll)
    table.player.act(moth, "ghouls.remove_quality", quality="q")
    page = screens.logged_in(f"player{table.suffix}", NARROW)
    visit(page, f"/characters/{moth}/")
    tap(page, "#saved-rolls button")
    expect(page.locator("#toast")).to_contain_text("not on the sheet now")
    expect(page.locator("#tray-check .pool")).to_contain_text("2d6")


def test_a_saved_roll_follows_its_skill_through_a_renaming(screens, live_table):
    table = live_table("two_d6")
    hero = table.character(table.player, skills=[{"id": "s", "name": "Blaster", "value": 7}])
    roll = {"action": "two_d6.check", "input": {"skill": "blaster", "difficulty": 5}}
    table.player.post(f"characters/{hero}/saved-rolls/", name="Shoot", **roll)
    table.player.act(hero, "two_d6.edit_skill", skill="s", name="Pistols")
    page = screens.logged_in(f"player{table.suffix}", NARROW)
    visit(page, f"/characters/{hero}/")
    tap(page, "#saved-rolls button")
    expect(page.locator("#tray-check .odds")).to_contain_text("Pistols")


def test_a_notice_takes_its_own_tap_and_covers_neither_the_tray_nor_three_requests(
    screens, live_table
):
    table = live_table()
    moth = table.character(table.player)
    page = screens.logged_in(f"player{table.suffix}", NARROW, locale="ru", reduced_motion="reduce")
    visit(page, f"/characters/{moth}/")
    table.gm.post(table.path("notes/"), text="Шаги")
    page.locator("#news >> text=Шаги").click(timeout=3000)
    expect(page.locator("#news > *")).to_have_count(0, timeout=1000)

    table.gm.post(table.path("turns/"))
    for label in ("Увернуться от куинке, летящего из темноты переулка", "Слепой", "Третий"):
        table.gm.post(table.path("requests/"), characters=[moth], label=label, visibility="blind")
    expect(page.locator(".summons")).to_have_count(3)
    expect(page.locator("#news >> text=Третий")).to_have_count(0)
    assert page.locator("#calls").evaluate("calls => calls.scrollHeight - calls.clientHeight") <= 1
    table.gm.post(table.path("notes/"), text="Дверь трещит")
    expect(page.locator("#news")).to_contain_text("Дверь трещит")
    notice, tray = (page.locator(each).bounding_box() for each in ("#news", "#tray-check"))
    snap(page, "three-requests")
    assert notice["y"] + notice["height"] <= tray["y"]


def test_the_app_can_be_put_on_a_home_screen(screens, server):
    page = screens.open(NARROW, "ru")
    page.goto("/")
    told = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert (told["errors"], told["manifest"]["name"]) == ([], "Ширма")
    assert told["manifest"]["display"] == "kStandalone"
    sizes = set()
    for icon in told["manifest"]["icons"]:
        image = page.request.get(icon["url"].replace(screens.origin, server.origin)).body()
        assert "{}x{}".format(*opened(image).size) == icon["sizes"]
        sizes.add(icon["sizes"])
    assert sizes == {"192x192", "512x512"}
