import pytest

from tests.browsing import LAPTOP, PHONE, snap, tap, visit
from tests.expecting import expect

GUNNER = {
    "level": 2,
    "stats": {"strength": 8, "will": 9, "midichlorians": 9},
    "skills": [{"name": "Blaster", "value": 9}],
    "vices": [{"id": "greed", "name": "Greed"}],
}


@pytest.fixture
def crew(live_table):
    return live_table("two_d6")


def screen(screens, crew, who, path, **options):
    page = screens.logged_in(who + crew.suffix, LAPTOP if who == "gm" else PHONE, **options)
    visit(page, path)
    return page


def roll_by_hand(page, tray, faces):
    if not page.locator(f"#tray-{tray} [name=faces]").is_visible():
        tap(page, f"#tray-{tray} summary")
    page.fill(f"#tray-{tray} [name=faces]", faces)
    tap(page, f"#tray-{tray} .throw .primary")


def test_a_force_adept_is_made_by_tapping_and_survives_a_reload(screens, crew):
    gm = screen(screens, crew, "gm", f"/campaigns/{crew.id}/dashboard/")
    player = screens.logged_in(f"player{crew.suffix}", PHONE, locale="ru")
    player.goto(f"/characters/new/?campaign={crew.id}")
    player.fill("[name=name]", "Фонарь")
    tap(player, "[name='start.adept'][value=true]")
    tap(player, "[name='start.race'][value=android]")
    snap(player, "two_d6-start")
    tap(player, "main .primary")
    tap(player, "#live[data-ui-live] #throw_stats .primary")
    tokens = player.locator("#throws-stats .token")
    expect(tokens).to_have_count(11)
    throws = tokens.all_inner_texts()

    tap(player, "#slot-midichlorians")
    expect(player.locator("#slot-midichlorians strong")).to_have_text(throws[0])
    expect(player.locator("#draft-stats .banner")).to_contain_text("Медихлорианы → 2")
    tokens.last.click()
    tap(player, "#slot-charisma")
    expect(player.locator("#slot-charisma strong")).to_have_text(throws[-1])
    snap(player, "two_d6-stats")

    visit(player, player.url)
    assert [text.split()[0].removesuffix("занят") for text in tokens.all_inner_texts()] == throws
    for left in range(9, 0, -1):
        expect(player.locator("#draft-stats .vacant")).to_have_count(left)
        tap(player, "#draft-stats .vacant")
    snap(player, "two_d6-professions")
    tap(player, "#profession-pilot")
    for drawn in range(1, 4):
        tap(player, "#draw-vice")
        expect(player.locator(".drawn li")).to_have_count(drawn)
    tap(player, "#throw_skills .primary")
    expect(player.locator("#throws-skills .token")).to_have_count(5 + 7)
    for number in range(7):
        player.locator("#draft-skills [name=name]").nth(number).fill(f"Умение {number}")
    for left in range(12, 0, -1):
        expect(player.locator("#draft-skills .vacant")).to_have_count(left)
        if left == 6:
            snap(player, "two_d6-skills")
        tap(player, "#draft-skills .vacant")
    expect(gm.locator(".card")).to_contain_text("being made")
    tap(player, "#finish.primary")

    expect(player.locator("#skills .dial")).to_have_count(12)
    expect(player.locator("#force strong")).to_have_text("2 / 2")
    expect(player.locator("#dial-strength strong")).to_have_text(throws[1])
    expect(gm.locator("#log")).to_contain_text("The character is ready")
    snap(player, "two_d6-sheet")


@pytest.mark.story(system="two_d6")
def test_a_shot_on_the_run_a_chain_a_fumble_and_a_new_day(screens, crew):
    hero = crew.character(crew.player, "Kestrel", **GUNNER)
    gm = screen(screens, crew, "gm", f"/campaigns/{crew.id}/dashboard/")
    player = screen(screens, crew, "player", f"/characters/{hero}/")
    tap(player, "#editing")
    for name, value, target in [("Implant", "3", "roll"), ("On the run", "6", "difficulty")]:
        player.fill("#add-modifier [name=name]", name)
        player.fill("#add-modifier [name=value]", value)
        tap(player, f"#add-modifier [value={target}]")
        expect(player.locator("#modifiers .inventory")).to_contain_text(name)
    tap(player, "#editing")

    tap(player, "#roll-strength")
    tap(player, "#skills .dial")
    tap(player, "#tray-check .chip:has-text('Implant')")
    tap(player, "#tray-check .chip:has-text('On the run')")
    odds = player.locator("#tray-check .odds")
    expect(odds).to_contain_text("Blaster 9 +3 Implant · Difficulty 6 +6 On the run +2d6")
    expect(odds.locator("li.success")).to_contain_text("15/32")
    snap(player, "two_d6-tray")
    roll_by_hand(player, "check", "34")
    for asked_for, faces in [("difficulty", "25"), ("A tie", "66"), ("multiplier", "66 23")]:
        expect(player.locator("#tray-check .error")).to_contain_text(asked_for)
        snap(player, "two_d6-by-hand")
        player.keyboard.type(faces)
        player.keyboard.press("Enter")
    expect(player.locator("#result .chain")).to_have_text("24 × 12 × 5 = 1440")
    expect(player.locator("#result .tied")).to_contain_text("19")
    snap(player, "two_d6-chain")

    tap(player, "#roll-empathy")
    tap(player, "#tray-check [data-step='1']")
    expect(odds).to_contain_text("Difficulty 7")
    roll_by_hand(player, "check", "1 1 1 2")
    expect(player.locator("#result .severity")).to_contain_text("gear breaks")
    snap(player, "two_d6-fumble")
    tap(player, "#result [data-opens]")
    expect(player.locator("#tray-retry .odds")).to_contain_text("Will 9 · Difficulty 7")
    tap(player, "#tray-retry .throw .primary")
    expect(player.locator("#result")).to_contain_text("One more try")
    tap(player, "#result [data-dismiss]")

    expect(player.locator("#vice-greed .craving")).to_contain_text("6")
    tap(gm, "#new-day")
    expect(player.locator("#vice-greed .craving")).to_contain_text("7")
    expect(gm.locator(".card .held")).to_have_text("7 Greed")
    tap(player, "#hold-greed")
    expect(player.locator("#tray-hold_back .odds")).to_contain_text("Will 9 · Difficulty 7")
    snap(player, "two_d6-vice")
    roll_by_hand(player, "hold_back", "1 2 5 5")
    tap(player, "#result [data-closes-result]")
    expect(player.locator("#vice-greed .craving")).to_contain_text("6")


def test_a_door_is_forced_against_the_gms_guard_on_level(screens, crew):
    hero = crew.character(crew.player, "Kestrel", **GUNNER)
    guard = crew.character(crew.gm, "Guard", skills=[{"name": "Bracing", "value": 8}])
    gm = screen(screens, crew, "gm", f"/characters/{guard}/")
    player = screen(screens, crew, "player", f"/characters/{hero}/")
    tap(player, "#roll-strength")
    tap(player, "#tray-check [data-opens=tray-contest]")
    expect(player.locator("#tray-contest .odds")).to_contain_text("Strength 8 · Opponent: 7")
    snap(player, "two_d6-contest")
    tap(player, "#tray-contest [data-opens=tray-challenge]")
    roll_by_hand(player, "challenge", "2 3")
    expect(player.locator("#result")).to_contain_text("Their throw will appear here")
    expect(player.locator("#result .workings")).to_contain_text("Kestrel: Strength 8 · Guard: ?")

    tap(gm, "[data-summons]")
    gm.select_option("#tray-answer [data-trait]", "Bracing")
    expect(gm.locator("#tray-answer .odds")).to_contain_text("Bracing 8 · Opponent: Strength 8")
    snap(gm, "two_d6-answer")
    roll_by_hand(gm, "answer", "1 4")
    expect(gm.locator("#result .by-level")).to_contain_text("1 vs 2")
    expect(player.locator("#result .verdict")).to_have_text("Kestrel wins")
    expect(player.locator("#result .by-level")).to_have_text("A tie, settled by level")
    expect(player.locator("body")).not_to_contain_text("Bracing")
    snap(player, "two_d6-door")


def test_a_challenge_is_met_with_the_same_stat_and_then_no_longer_waits(screens, crew):
    hero = crew.character(crew.player, "Kestrel", **GUNNER)
    guard = crew.character(crew.gm, "Guard")
    crew.player.act(hero, "two_d6.challenge", stat="will", opponent=guard, faces=[4, 5])
    gm = screen(screens, crew, "gm", f"/characters/{guard}/")
    tap(gm, "[data-summons]")
    expect(gm.locator("#tray-answer .odds")).to_contain_text("Will 7 · Opponent: Will 9")
    roll_by_hand(gm, "answer", "1 2")
    expect(gm.locator("#result .verdict")).to_have_text("Kestrel wins")
    visit(gm, f"/campaigns/{crew.id}/dashboard/")
    expect(gm.locator(f"#card-{hero} .verdict")).to_have_text("Kestrel wins")
    expect(gm.locator(f"#card-{hero} .round b")).to_have_text("18")


def test_the_gm_edits_the_tables_and_a_sheet_in_place(screens, crew):
    hero = crew.character(crew.player, "Kestrel", **GUNNER)
    gm = screen(screens, crew, "gm", f"/campaigns/{crew.id}/world/")
    gm.fill("#add-vices [name=name]", "Mercy")
    tap(gm, "#add-vices button")
    gm.select_option("#contradict [name=vice]", label="Mercy")
    gm.select_option("#contradict [name=other]", "grudges")
    tap(gm, "#contradict button")
    expect(gm.locator("#vices-grudges summary")).to_contain_text("never with: Mercy")
    for row, field, typed, shown in [
        ("#races-human", "caps.will", "9", "Will ≤ 9"),
        ("#professions-pilot", "skills", "Docking,Repair", "Docking, Repair"),
        ("#vices-lying", "growth", "2", "+2 a day"),
    ]:
        tap(gm, f"{row} summary")
        gm.fill(f"{row} [name='{field}']", typed)
        expect(gm.locator(f"{row} summary")).to_contain_text(shown)
    snap(gm, "two_d6-world")

    visit(gm, f"/characters/{hero}/")
    tap(gm, "#editing")
    gm.fill("#correct-speed input", "4,5")
    gm.fill("#correct-luck input", "12")
    tap(gm, "#skills [aria-label='Blaster +1']")
    gm.select_option("#penalize-greed select", "Blaster")
    tap(gm, "#penalize-greed button")
    tap(gm, "#editing")
    expect(gm.locator("#skills .dial strong")).to_have_text("10−1")
    expect(gm.locator("#dial-luck strong")).to_have_text("12")
    expect(gm.locator("#speed")).to_contain_text("4.5 m/s")


def test_a_sheet_from_paper_answers_a_request_with_a_hidden_difficulty(screens, crew):
    player = screens.logged_in(f"player{crew.suffix}", PHONE)
    player.goto(f"/characters/new/?campaign={crew.id}&paper=1")
    player.fill("[name=name]", "Kestrel")
    typed = {"stats.midichlorians": "5", "skills.c.name": "Blaster", "skills.c.value": "9"}
    for field, text in typed.items():
        player.fill(f"[name='sheet.{field}']", text)
    tap(player, "main .primary")
    expect(player.locator("#live[data-ui-live] #force strong")).to_have_text("5 / 5")

    gm = screen(screens, crew, "gm", f"/campaigns/{crew.id}/dashboard/")
    tap(gm, ".card >> text=Approve")
    tap(gm, "details:has([name='input.skill']) > summary")
    gm.fill("[name='input.skill']", "blaster")
    expect(gm.locator("#skills-of-party option")).to_have_attribute("value", "Blaster")
    gm.fill("[name='input.difficulty']", "777")
    tap(gm, "form:has([name='input.skill']) [name=hidden]")
    snap(gm, "two_d6-request")
    tap(gm, "form:has([name='input.skill']) .primary")
    expect(player.locator("#tray-check .odds")).to_contain_text("hidden from you")
    expect(player.locator("#tray-check .stepper")).to_be_hidden()
    snap(player, "two_d6-asked")
    tap(player, "#tray-check .throw .primary")
    expect(player.locator("#result .workings")).to_have_text("Blaster 9")
    expect(gm.locator("#log .workings").first).to_contain_text("Difficulty 777")


def test_an_open_tray_keeps_its_choices_through_a_live_update(screens, crew):
    hero = crew.character(crew.player, "Kestrel", **GUNNER)
    player = screen(screens, crew, "player", f"/characters/{hero}/")
    tap(player, "#skills .dial")
    tap(player, "#tray-check [data-opens=tray-contest]")
    player.fill("#tray-contest [name=opponent_value]", "12")
    player.fill("#tray-contest [name=modifier]", "-1")
    odds = player.locator("#tray-contest .odds")
    expect(odds).to_contain_text("Blaster 9 −1 · Opponent: 12")
    crew.gm.act(hero, "two_d6.raise_skill", skill="Blaster")
    expect(odds).to_contain_text("Blaster 10 −1 · Opponent: 12")
    tap(player, "#tray-contest [data-opens=tray-check]")
    expect(player.locator("#tray-check .odds")).to_contain_text("Blaster 10 −1 · Difficulty 6")
