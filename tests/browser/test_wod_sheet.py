import pytest

from tests.axe import violations
from tests.browsing import LAPTOP, NARROW, PHONE, snap, tap, turn_to, visit
from tests.expecting import expect
from tests.rules.wod.playing import WOD


@pytest.fixture
def table(live_table):
    return live_table("wod")


def dot(page, field, place):
    tap(page, f".wod-marks:has({field}) >> visible=true >> i:nth-child({place})")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_a_character_is_made_and_edited_by_tapping_dots(screens, table):
    page = screens.logged_in("player" + table.suffix, NARROW, locale="ru")
    page.goto(f"/characters/new/?campaign={table.id}")
    page.fill("[name=name]", "Вера")
    page.check("[name='start.line'][value=mage]")
    expect(page.get_by_label("Традиция")).to_be_visible()
    dot(page, "[name='start.attributes.wits']", 4)
    dot(page, "[name='start.powers.forces.dots']", 2)
    dot(page, "[name='start.pools.arete.dots']", 3)
    expect(page.locator(".wod-group:has-text('Ментальные') [data-total]")).to_have_text("6")
    for _rows in "12":
        tap(page, ".wod-group:has-text('Дополнения') [data-add-row]")
    page.locator(".wod-trait.own [name$=name]").last.fill("Библиотека")
    dot(page, "[name='start.willpower']", 8)
    dot(page, "[name='start.willpower']", 9)
    expect(page.locator("#toast")).to_contain_text("Арка")
    assert fits(page)
    snap(page, "wod-creation")
    tap(page, "main form > .primary")
    expect(page.locator("#live[data-ui-live] #willpower output")).to_have_text("8 / 8")
    vera = page.url.split("/")[-2]
    sheet = table.player.sheet(vera)
    assert [(row["name"], row["dots"]) for row in sheet["backgrounds"]] == [("Библиотека", 1)]
    assert (sheet["attributes"]["wits"], sheet["powers"][2]["dots"], sheet["pools"][0]["dots"]) == (
        4,
        2,
        3,
    )
    assert fits(page)

    tap(page, "#editing")
    tap(page, "#dots-of-brawl i:nth-child(3)")
    expect(page.locator("#log")).to_contain_text("Драка 0 → Драка 3")
    tap(page, "#dots-of-brawl i:nth-child(3)")
    expect(page.locator("#log")).to_contain_text("Драка 3 → Драка 2")
    page.locator("#dots-of-wits [type=range]").press("ArrowRight")
    expect(page.locator("#log")).to_contain_text("Сообразительность 5")
    tap(page, "#more-of-brawl summary")
    page.fill("#specialty-of-brawl [name=specialty]", "Броски")
    expect(page.locator("#trait-brawl .wod-pick")).to_contain_text("Броски")
    assert fits(page)
    snap(page, "wod-editing")
    tap(page, "#more-of-law summary")
    tap(page, "#more-of-law > button")
    tap(page, "#group-knowledges >> text=+ Законы")
    expect(page.locator("#group-knowledges li").last).to_have_id("trait-law")
    turn_to(page, "advantages")
    page.fill("#add-flaws [name=name]", "Долг")
    page.press("#add-flaws [name=name]", "Enter")
    expect(page.locator("#group-flaws li")).to_contain_text("Долг")
    tap(page, "#editing")

    turn_to(page, "state")
    tap(page, "#points-of-quintessence i:nth-child(4)")
    expect(page.locator("#pool-quintessence output")).to_have_text("4")
    tap(page, "#take-lethal")
    expect(page.locator("#health .wod-health .lethal")).to_have_count(1)
    tap(page, "#level-wounded")
    expect(page.locator("#health .badge")).to_have_text("Тяжело ранен −2")
    snap(page, "wod-health")
    turn_to(page, "traits")
    for trait in ("wits", "strength", "brawl", "strength"):
        tap(page, f"#pick-{trait}")
    expect(page.locator("#tray-roll .odds")).to_contain_text("−2 за раны = 5d10")


def test_every_dot_is_a_full_target_beside_a_whole_name(screens, table):
    page = screens.logged_in("gm" + table.suffix, NARROW, locale="ru")

    def check(name):
        sizes = page.locator(".wod-marks:has(input) i >> visible=true").evaluate_all(
            "marks => marks.map(mark => Math.min(mark.offsetWidth, mark.offsetHeight))"
        )
        assert min(sizes) >= 44
        assert page.locator(name).bounding_box()["height"] < 20
        assert fits(page)

    page.goto(f"/characters/new/?campaign={table.id}")
    check(".wod-trait >> text=Сообразительность")
    elder = table.character(table.player, line="werewolf", attributes={"wits": 4})
    visit(page, f"/characters/{elder}/")
    tap(page, "#editing")
    fifth = page.locator("#dots-of-wits i:nth-child(5)")
    fifth.scroll_into_view_if_needed()
    place = fifth.bounding_box()
    for dots in (5, 6):
        tap(page, f"#dots-of-wits i:nth-child({dots})")
        expect(page.locator("#dots-of-wits i")).to_have_count(dots + 1)
        check("#more-of-wits summary span")
    assert fifth.bounding_box()["x"] == place["x"]


def test_a_sheet_is_entered_from_paper(screens, table):
    page = screens.logged_in("player" + table.suffix)
    page.goto(f"/characters/new/?campaign={table.id}&paper=1")
    page.fill("[name=name]", "Elder")
    dot(page, "[name='sheet.willpower.rating']", 9)
    tap(page, "main form > .primary")
    expect(page.locator("#willpower .error")).to_contain_text("one completed Arc")
    page.fill("[name='sheet.arcs']", "1")
    tap(page, "main form > .primary")
    expect(page.locator("#willpower output")).to_have_text("9 / 9")
    expect(page.locator("#pool-blood output")).to_have_text("10")


def test_no_botch_gives_way_to_damage_and_soak(screens, table):
    vera = table.character(table.player)
    table.open_session(vera)
    table.gm.act(vera, "wod.correct", points=3)
    page = screens.logged_in("player" + table.suffix, PHONE)
    visit(page, f"/characters/{vera}/")
    odds, guard = page.locator("#tray-roll .odds"), page.locator("#use-no_botch")
    tap(page, "#pick-stamina")
    tap(page, "#use-no_botch")
    expect(odds).to_contain_text("leaving 2")
    tap(page, "#use-soak")
    expect(guard).not_to_be_checked()
    expect(odds).to_contain_text("75%")
    tap(page, "#use-no_botch")
    expect(page.locator("#toast")).to_contain_text("never botch")
    expect(guard).not_to_be_checked()
    snap(page, "wod-soak")
    tap(page, "#use-soak")
    tap(page, "#use-no_botch")
    expect(odds).to_contain_text("leaving 2")


def test_the_tray_warns_of_the_last_point_though_the_odds_are_withheld(screens, table):
    vera = table.character(table.player)
    table.open_session(vera)
    table.gm.act(vera, "wod.correct", points=1)
    page = screens.logged_in("player" + table.suffix, PHONE)
    visit(page, f"/characters/{vera}/")
    table.gm.post(table.path("requests/"), input={"traits": ["wits"], "difficulty": 8}, hidden=True)
    odds = page.locator("#tray-roll .odds")
    expect(odds).to_have_text("The odds rest on a number that is hidden from you.")
    tap(page, "#use-no_botch")
    expect(odds.get_by_role("alert")).to_contain_text("last point")
    snap(page, "wod-hidden-last-point")


def test_a_difficulty_is_needed_again_after_a_request_that_hid_it(screens, table):
    vera = table.character(table.player)
    page = screens.logged_in("player" + table.suffix, PHONE)
    visit(page, f"/characters/{vera}/")
    table.gm.post(table.path("requests/"), input={"traits": ["wits"], "difficulty": 8}, hidden=True)
    expect(page.locator("[data-ui-withheld] #roll-difficulty")).to_be_attached()
    tap(page, "#tray-roll .throw .primary")
    expect(page.locator("#result .verdict").first).to_be_visible()
    expect(page.locator("#roll-difficulty:required:read-write")).to_be_attached()


def test_own_dice_a_typed_pool_and_a_requested_roll(screens, table):
    vera = table.character(table.player, line="mage")
    table.open_session(vera, own_dice=True)
    page = screens.logged_in("player" + table.suffix, PHONE)
    visit(page, f"/characters/{vera}/")
    page.fill("#start-module [name=faces]", "2")
    snap(page, "wod-own-die")
    tap(page, "#start-module .primary")
    expect(page.locator("#willpower output")).to_have_text("4 / 5")

    odds = page.locator("#tray-roll .odds")
    tap(page, "#result [data-dismiss]")
    tap(page, "#open-roll")
    tap(page, "[aria-label='Pool: +1']")
    tap(page, "[aria-label='Difficulty: +1']")
    tap(page, "#use-no_botch")
    tap(page, "#use-auto_success")
    expect(page.locator("#use-no_botch")).not_to_be_checked()
    table.gm.act(vera, "wod.correct", points=1)
    expect(odds).to_contain_text("last point")
    expect(odds).to_contain_text("6d10, difficulty 7")
    tap(page, "#tray-roll [type=reset]")

    asked = {"traits": ["wits", "alertness"], "difficulty": 8}
    table.gm.post(f"campaigns/{table.id}/requests/", input=asked)
    expect(odds).to_contain_text("2d10, difficulty 8")
    snap(page, "wod-request")
    tap(page, "#tray-roll .throw .primary")
    expect(page.locator("#result")).to_contain_text("Wits 2 + Alertness 0")


def test_a_tap_on_a_rated_pool_rolls_it_and_spends_nothing(screens, table):
    rusty = table.character(table.player, line="werewolf")
    page = screens.logged_in("player" + table.suffix, NARROW)
    visit(page, f"/characters/{rusty}/")
    turn_to(page, "state")
    box = page.locator("#pool-rage .boxes i >> visible=true").first
    box.tap(force=True)
    expect(page.locator("#tray-roll .odds")).to_contain_text("Rage 3 = 3d10")
    expect(page.locator("#pool-rage output")).to_have_text("3")


def test_health_and_blood_show_on_a_phones_first_screen_and_lead_to_their_boxes(screens, table):
    hero = table.character(table.player, line="vampire")
    page = screens.logged_in("player" + table.suffix, NARROW, locale="ru")
    visit(page, f"/characters/{hero}/")
    table.gm.act(hero, "wod.damage", kind="lethal")
    table.gm.act(hero, "wod.edit_pool", pool="blood", points=7)
    expect(page.locator("#glance .harm.lethal")).to_be_in_viewport()
    expect(page.locator("#glance")).to_contain_text("Кровь 7")
    expect(page.locator("#health")).not_to_be_in_viewport()
    page.mouse.wheel(0, 900)
    page.wait_for_function("() => scrollY > 800")
    expect(page.locator("#glance .vital")).to_be_in_viewport(ratio=1)
    tap(page, "#glance a")
    expect(page.locator("#health")).to_be_in_viewport()
    tap(page, "#glance .will")
    expect(page.locator("#tray-roll .odds")).to_contain_text("Сила Воли")
    page.keyboard.press("Escape")
    page.set_viewport_size({"width": 320, "height": 640})
    turn_to(page, "traits")
    assert fits(page)
    assert page.locator("#trait-manipulation label > span").first.bounding_box()["height"] < 20


def test_each_kind_of_damage_is_one_tap_on_the_dashboard(screens, table):
    vera = table.character(table.player)
    table.open_session(vera)
    page = screens.logged_in("gm" + table.suffix)
    visit(page, f"/campaigns/{table.id}/dashboard/")
    for kind in ("bashing", "lethal", "aggravated"):
        tap(page, f"#card-{vera} button:has(.{kind})")
        expect(page.locator(f"#card-{vera} .wod-track .{kind}")).to_have_count(1)


def test_the_storyteller_edits_places(screens, table):
    page = screens.logged_in("gm" + table.suffix, PHONE)
    visit(page, f"/campaigns/{table.id}/world/")
    tap(page, "#place-caern summary")
    tap(page, "#place-caern [value=werewolf]")
    expect(page.locator("#toast")).to_contain_text("at least one line")
    tap(page, "#place-caern [value=mage]")
    expect(page.locator("#place-caern .entry")).to_contain_text("Werewolf, Mage")
    tap(page, "#place-caern [type=checkbox][name=stacks]")
    expect(page.locator("#place-caern .entry")).to_contain_text("Adds to another place")
    snap(page, "wod-places")
    page.fill("#add-place [name=name]", "Lighthouse")
    tap(page, "#add-place .primary")
    expect(page.locator("#places")).to_contain_text("Lighthouse")
    tap(page, "#place-caern details > button")
    expect(page.locator("#place-caern")).to_have_count(0)


@pytest.mark.parametrize(("scheme", "device"), [("dark", NARROW), ("light", LAPTOP)])
def test_the_pages_fit_and_pass_axe(screens, table, scheme, device):
    cast = {
        name: table.player.post("characters/", system="wod", name=name, campaign=table.id, **start)[
            "id"
        ]
        for name, start in WOD.sample.characters.items()
    }
    table.open_session(*cast.values(), **WOD.sample.tonight.opening)
    for name, action, asked in WOD.sample.tonight.steps:
        table.player.act(cast[name], f"wod.{action}", **asked)
    table.gm.act(cast["Rusty"], "wod.spend", purpose="resist")
    page = screens.logged_in("gm" + table.suffix, device, locale="ru", color_scheme=scheme)

    def check(name):
        assert fits(page), name
        assert not (report := violations(page)), report
        snap(page, f"wod-{scheme}-{name}")

    for name, path in {
        "dashboard": f"/campaigns/{table.id}/dashboard/",
        "places": f"/campaigns/{table.id}/world/",
        "new": f"/characters/new/?campaign={table.id}",
        "sheet": f"/characters/{cast['Vera']}/",
    }.items():
        page.goto(path)
        check(name)
    turn_to(page, "state")
    tap(page, "#regain summary")
    tap(page, "#pick-arete")
    expect(page.locator("#tray-roll .odds")).to_contain_text("3d10")
    check("tray")
    page.keyboard.press("Escape")
    tap(page, "#editing")
    check("editing")
    turn_to(page, "traits")
    check("editing-traits")
