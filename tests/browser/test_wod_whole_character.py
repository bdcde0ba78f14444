"""A vampire from paper, a werewolf's forms, an import, and initiative."""

import pytest

from tests.axe import violations
from tests.browser.test_wod_sheet import dot, fits
from tests.browsing import NARROW, snap, tap, turn_to, visit
from tests.expecting import expect
from tests.rules.wod import foreign_files
from tests.sessions.rulebook.test_in_browser import printed_pages, printed_texts


@pytest.fixture
def table(live_table):
    return live_table("wod")


def check(page, name):
    snap(page, f"whole-{name}")
    assert fits(page)
    assert not (report := violations(page)), report


def add_row(page, group, name):
    tap(page, f"fieldset:enabled .wod-group[data-part={group}] [data-add-row]")
    page.keyboard.type(name)


def throw(page, tray, faces):
    tap(page, f"#tray-{tray} .more summary")
    page.fill(f"#tray-{tray} [name=faces]", faces)
    tap(page, f"#tray-{tray} .throw .primary")


def test_a_tremere_is_entered_shoots_rolls_damage_and_prints_on_two_pages(screens, table):
    page = screens.logged_in("player" + table.suffix, NARROW, locale="ru")
    page.goto(f"/characters/new/?campaign={table.id}&paper=1")
    page.fill("[name=name]", "Агата Штерн")
    page.fill("[name='sheet.faction']", "Тремер")
    tap(page, "#more-of-it > summary")
    page.get_by_label("Поколение").fill("девятое")
    page.get_by_label("Сир").fill("Готлиб")
    check(page, "creation-who")
    dot(page, "[name='sheet.attributes.dexterity']", 3)
    dot(page, "[name='sheet.skills.firearms.dots']", 2)
    dot(page, "[name='sheet.pools.courage.dots']", 4)
    add_row(page, "powers", "Тауматургия")
    add_row(page, "paths", "Путь Крови")
    add_row(page, "rituals", "Оберег от гулей")
    add_row(page, "rituals", "Пробуждение")
    expect(page.locator(".wod-spent")).to_have_text("Потрачено свободных очков: 11 из 15")
    expect(page.locator("fieldset:enabled [data-part=powers] h3")).to_contain_text("1 / 3")
    snap(page, "whole-creation-advantages")
    tap(page, "#another-weapon")
    page.keyboard.type("Пистолет")
    page.get_by_label("Кубики урона").fill("4")
    check(page, "creation-gear")
    tap(page, "main form > .primary")

    expect(page.locator("#live[data-ui-live] #budget")).to_contain_text("11 из 15")
    agata = page.url.split("/")[-2]
    table.gm.post(f"characters/{agata}/approve/")
    expect(page.locator("#pool-blood h3")).to_have_text("Кровь 14 до 2 за ход")
    turn_to(page, "advantages")
    tap(page, "#editing")
    tap(page, "#group-rituals summary")
    page.locator("#group-rituals textarea").first.fill("Знак мелом.\nДержится до рассвета.")
    snap(page, "whole-editing")
    tap(page, "#stop-editing")
    tap(page, "#group-rituals .wod-about summary")
    expect(page.locator("#group-rituals .wod-about p")).to_contain_text("до рассвета")
    check(page, "advantages")

    turn_to(page, "gear")
    tap(page, "[name=weapon][data-opener]")
    expect(page.locator("#tray-roll .odds")).to_contain_text("Ловкость 3 + Стрельба 2 = 5d10")
    check(page, "aim")
    throw(page, "roll", "9 8 7 2 3")
    expect(page.locator("#result")).to_contain_text("3 успеха")
    snap(page, "whole-hit")
    tap(page, "#roll-damage")
    expect(page.locator("#tray-roll_damage .odds")).to_contain_text("4 +2 за попадание = 6d10")
    check(page, "damage")
    throw(page, "roll_damage", "1 1 6 7 2 3")
    expect(page.locator("#result")).to_contain_text("2 успеха")
    expect(page.locator("#result")).to_contain_text("Урон: летальный")
    expect(page.locator("#open-damage")).to_have_count(0)

    page.goto(f"/characters/{agata}/print/")
    assert printed_pages(page, "whole-tremere") == [(210, 297)] * 2
    first, second = printed_texts(page)
    assert all(word in first for word in ("Готлиб", "Смелость", "Тауматургия"))
    assert all(word in second for word in ("Агата", "Путь Крови", "Пробуждение", "Пистолет"))


def test_a_werewolf_takes_crinos_and_the_open_tray_follows(screens, table):
    rusty = table.character(table.player, "Rusty", line="werewolf", health={"extra": 5})
    page = screens.logged_in("player" + table.suffix, NARROW)
    visit(page, f"/characters/{rusty}/")
    expect(page.locator("#tab-gear")).to_be_hidden()
    tap(page, "#pick-strength")
    odds = page.locator("#tray-roll .odds")
    expect(odds).to_contain_text("Strength 2 = 2d10")
    expect(odds.locator(".success strong")).to_have_text("65%")
    tap(page, "#form-crinos")
    expect(odds).to_contain_text("Strength 2 +4 Crinos = 6d10")
    expect(odds.locator(".success strong")).not_to_have_text("65%")
    check(page, "crinos")
    page.keyboard.press("Escape")
    turn_to(page, "state")
    tap(page, "#level-hurt")
    expect(page.locator("#health .wod-health .bashing")).to_have_count(7)
    check(page, "extra-health")

    turn_to(page, "traits")
    tap(page, "#editing")
    tap(page, "#hide-unused")
    expect(page.locator("#more-of-law")).to_contain_text("hidden")
    turn_to(page, "gear")
    page.fill("#add-armour [name=name]", "Hide")
    page.press("#add-armour [name=name]", "Enter")
    tap(page, "#new-weapon summary")
    page.fill("#add-weapon [name=name]", "Claw")
    page.fill("#add-weapon [name=difficulty]", "5")
    page.check("#add-weapon [type=checkbox]")
    check(page, "new-weapon")
    tap(page, "#add-weapon button")
    expect(page.locator("#gear")).to_contain_text("Damage: Strength, lethal")
    tap(page, "#stop-editing")
    tap(page, "[name=weapon][data-opener]")
    expect(odds).to_contain_text("difficulty 5")
    page.keyboard.press("Escape")
    tap(page, "#open-soak")
    expect(odds).to_contain_text("Stamina 2 +3 Crinos + Hide 1 = 6d10, difficulty 6")
    turn_to(page, "traits")
    expect(page.locator("#trait-law")).to_be_hidden()


def test_a_foundry_werewolf_imports_with_its_gifts_and_rolls(screens, table):
    page = screens.logged_in("player" + table.suffix, NARROW)
    page.goto("/")
    tap(page, "#imports summary")
    content = foreign_files.as_file(foreign_files.foundry_werewolf())
    file = {"name": "fvtt-Actor.json", "mimeType": "application/json", "buffer": content}
    page.set_input_files("#import-character [name=file]", file)
    expect(page.locator("#imported")).to_contain_text("Moved to the notes")
    page.locator("#imported").scroll_into_view_if_needed()
    check(page, "remarks")
    tap(page, "#imported a")
    expect(page.locator("#live[data-ui-live]")).to_be_attached()
    turn_to(page, "advantages")
    expect(page.locator("#group-powers")).to_contain_text("River Voice")
    snap(page, "whole-imported")
    tap(page, "#saved-rolls [data-saved]")
    expect(page.locator("#tray-roll .odds")).to_contain_text("Charisma 3 + Primal-Urge 2")
    tap(page, "#tray-roll .throw .primary")
    expect(page.locator("#result .die")).to_have_count(4)


def test_turns_start_by_initiative_in_one_tap(screens, table):
    vera = table.character(table.player, "Vera")
    table.open_session(vera)
    table.gm.post(table.path("npcs/"), name="A Sabbat thug of the Black Hand pack", count=2)
    page = screens.logged_in("gm" + table.suffix)
    visit(page, f"/campaigns/{table.id}/dashboard/")
    tap(page, "#throw-initiative")
    expect(page.locator("#log .initiative .die")).to_have_count(3)
    expect(page.locator("#turns [data-ui-hidden]")).to_have_count(2)
    table.gm.act(vera, "wod.damage", levels=7)
    expect(page.locator("#turns [data-ui-out]")).to_have_text("Vera")
    cut = "names => names.filter(name => name.scrollWidth > name.clientWidth).length"
    assert page.locator(".numbered").evaluate_all(cut) == 0
    assert page.locator("#board .numbered > span").evaluate_all(cut) == 4
    check(page, "initiative")
    page.goto(f"/campaigns/{table.id}/world/")
    tap(page, "#budgets > summary")
    tap(page, "#edit-budget-mage summary")
    page.fill("#budget-mage [name=ability_groups]", "9, 14, 5")
    expect(page.locator("#budget-mage .entry")).to_contain_text("14/9/5")
    check(page, "budgets")


def test_a_new_vampire_has_spent_nothing_and_follows_its_virtues(screens, table):
    page = screens.logged_in("player" + table.suffix, NARROW)
    page.goto(f"/characters/new/?campaign={table.id}")
    expect(page.locator(".wod-spent")).to_have_text("Freebies spent: 0 of 15")
    check(page, "untouched")
    dot(page, "[name='start.pools.courage.dots']", 4)
    expect(page.locator("[name='start.willpower']")).to_have_value("4")
    dot(page, "[name='start.willpower']", 6)
    dot(page, "[name='start.pools.courage.dots']", 3)
    expect(page.locator(".wod-spent")).to_have_text("Freebies spent: 3 of 15")


def test_a_generation_that_could_cost_blood_asks_first(screens, table):
    ninth = {"line": "vampire", "heading": [{"id": "generation", "text": "9"}]}
    agata = table.character(table.player, **ninth)
    page = screens.logged_in("player" + table.suffix)
    visit(page, f"/characters/{agata}/")
    tap(page, "#editing")
    tap(page, "#heading summary")
    field = page.locator("#fact-generation [name=text]")
    for answer, kept, blood in [("false", "9", "14"), ("true", "13", "10")]:
        page.evaluate(f"() => {{ window.confirm = () => {answer} }}")
        field.fill("13")
        field.blur()
        expect(field).to_have_value(kept)
        expect(page.locator("#pool-blood output")).to_have_text(blood)
