import pytest

from tests.browsing import PHONE, snap, tap, visit
from tests.expecting import expect


@pytest.fixture
def table(live_table):
    return live_table()


def editing(screens, table, who, character):
    page = screens.logged_in(who + table.suffix, PHONE)
    visit(page, f"/characters/{character}/")
    tap(page, "#editing")
    return page


def retype(page, selector, text):
    page.fill(selector, text)
    page.locator(selector).blur()


def test_a_player_adds_changes_and_removes_qualities(screens, table):
    moth = table.character(table.player, qualities=[{"id": "a", "name": "Old", "concept": True}])
    page = editing(screens, table, "player", moth)
    page.fill("#add-quality- [name=name]", "<b>Ёж")
    tap(page, "#add-quality- [value=false]")
    expect(page.locator("#qualities .playing")).to_contain_text("− <b>Ёж")
    expect(page.locator("#add-quality- [name=name]")).to_have_value("")
    new = table.player.sheet(moth)["qualities"][1]["id"]

    tap(page, f"#quality-{new} > button")
    retype(page, f"#rename-{new} [name=name]", "Courier")
    expect(page.locator("#qualities .playing")).to_contain_text("+ Courier")
    tap(page, "#quality-a >> text=Class")
    tap(page, f"#quality-{new} >> text=Class")
    expect(page.locator("#class")).to_contain_text("Courier")
    snap(page, "ghouls-qualities")
    tap(page, "#quality-a >> text=✕")
    expect(page.locator("#quality-a")).to_have_count(0)
    kept = {"id": new, "name": "Courier", "positive": True, "concept": True}
    assert table.player.sheet(moth)["qualities"] == [kept]

    expect(page.locator("#corrections")).to_have_count(0)
    expect(page.locator("#stop-editing")).to_be_in_viewport()
    tap(page, "#stop-editing")
    expect(page.locator(f"#quality-{new}")).to_be_hidden()
    expect(page.locator("#roll-might")).to_be_in_viewport()


def test_gear_gets_a_name_a_kind_and_qualities_that_join_the_pool(screens, table):
    heron = table.character(table.player, kind="human")
    page = editing(screens, table, "player", heron)
    page.fill("#add-gear [name=name]", "Case")
    tap(page, "#add-gear button")
    expect(page.locator(".gear h3")).to_have_text("Case")
    name = ".gear [aria-label=Title]"
    retype(page, name, "")
    expect(page.locator(".gear .error")).to_contain_text("Give this piece of gear a name.")
    retype(page, name, "Pike")
    expect(page.locator(".gear h3")).to_have_text("Pike")
    tap(page, ".gear button:text('Quinque')")
    expect(page.locator(".gear h3")).to_have_text("Quinque: Pike")
    page.fill(".gear [aria-label='New Quality']", "Long")
    page.keyboard.press("Enter")
    expect(page.locator(".gear .playing")).to_contain_text("+ Long")
    snap(page, "ghouls-gear")

    tap(page, "#stop-editing")
    tap(page, "#roll-might")
    tap(page, ".tray .chip:has-text('Long')")
    expect(page.locator("#tray-check .odds")).to_contain_text("3d6")
    page.keyboard.press("Escape")
    tap(page, "#editing")
    tap(page, "[aria-label='Remove: Pike']")
    expect(page.locator(".gear")).to_have_count(0)
    assert table.player.sheet(heron)["gear"] == []


def test_the_gm_corrects_a_sheet_and_the_log_says_so(screens, table):
    moth = table.character(table.player)
    page = editing(screens, table, "gm", moth)
    page.select_option("#correct-might select", "5")
    expect(page.locator("#log li").first).to_contain_text("Corrected by the GM Might: 2 → 5")
    page.select_option("#correct-hunger_die select", "2")
    expect(page.locator("#hunger .hunger-2")).to_be_attached()
    snap(page, "ghouls-corrections")
    page.select_option("#correct-kind select", "human")
    expect(page.locator("#hunger")).to_have_count(0)
    sheet = table.player.sheet(moth)
    assert (sheet["kind"], sheet["attributes"]["might"]) == ("human", 5)


def test_a_character_from_paper_can_be_mended_and_plays_once_approved(screens, table):
    page = screens.logged_in(f"player{table.suffix}", PHONE)
    page.goto(f"/characters/new/?campaign={table.id}")
    tap(page, "text=From paper")
    tap(page, "summary:text('Wounds')")
    page.fill("[name=name]", "Anvil")
    typed = {
        "attributes.might": "4",
        "qualities.class.name": "Bouncer",
        "qualities.bn.name": "Short fuse",
        "gear.kagune.qualities.ap.name": "Hard",
        "wounds.b.note": "Ribs",
    }
    for field, text in typed.items():
        page.fill(f"[name='sheet.{field}']", text)
    page.select_option("[name='sheet.hunger_die']", "4")
    snap(page, "ghouls-paper")
    tap(page, "main .primary")
    expect(page.locator("#live[data-ui-live] #unapproved")).to_be_visible()
    anvil = page.url.split("/")[-2]
    sheet = table.player.sheet(anvil)
    signs = [(quality["name"], quality["positive"]) for quality in sheet["qualities"]]
    assert signs == [("Bouncer", True), ("Short fuse", False)]
    assert [gear["qualities"][0]["name"] for gear in sheet["gear"]] == ["Hard"]
    assert (sheet["hunger_die"], [wound["note"] for wound in sheet["wounds"]]) == (4, ["Ribs"])

    expect(page.locator("#roll-might")).to_have_attribute("aria-disabled", "true")
    tap(page, "#editing")
    page.select_option("#correct-might select", "3")
    expect(page.locator("#log li").first).to_contain_text("Corrected by the owner")

    gm = screens.logged_in(f"gm{table.suffix}")
    visit(gm, f"/characters/{anvil}/")
    tap(gm, "#unapproved button")
    expect(page.locator("#unapproved, #corrections")).to_have_count(0)
    tap(page, "#stop-editing")
    tap(page, "#roll-might")
    tap(page, "#tray-check .primary")
    expect(page.locator("#result .die")).to_have_count(3)


def test_the_gm_asks_for_a_dangerous_check_and_rolls_for_an_extra(screens, table):
    moth = table.character(table.player, attributes={"grace": 3})
    gm = screens.logged_in(f"gm{table.suffix}")
    visit(gm, f"/campaigns/{table.id}/dashboard/")
    tap(gm, "#ask-tool summary")
    gm.check("#ask [value=grace]")
    gm.check("#ask [type=checkbox][name='input.danger']")
    snap(gm, "ghouls-request")
    tap(gm, "#ask .primary")
    expect(gm.locator("#log")).to_contain_text("Grace, danger")
    request = table.gm.get(f"campaigns/{table.id}/requests/")["results"][0]["id"]
    answer = table.player.act(moth, "ghouls.check", request=request)["event"]["result"]
    assert (answer["attribute"], answer["pool"]) == ("grace", 2)

    tap(gm, "#npc-tool summary")
    gm.fill("#new-npc [name=name]", "Guard")
    gm.fill("#new-npc [name='npc.might']", "4")
    tap(gm, "#new-npc .primary")
    tap(gm, ".taps.npc summary")
    tap(gm, ".taps.npc .primary")
    expect(gm.locator("#log li").first).to_contain_text("Might 4 = 4d6")


def test_a_phone_shows_wounds_at_the_top_and_keeps_their_button_still(screens, table):
    moth = table.character(table.player)
    page = screens.logged_in(f"player{table.suffix}", PHONE)
    visit(page, f"/characters/{moth}/")
    table.gm.act(moth, "ghouls.wound")
    expect(page.locator("#class .mark.taken")).to_be_in_viewport()
    place = "button => button.offsetTop"
    before = page.locator("text=Bodily Wound").evaluate(place)
    tap(page, "text=Bodily Wound")
    expect(page.locator("#wounds .mark.taken")).to_have_count(2)
    assert page.locator("text=Bodily Wound").evaluate(place) == before


def test_a_catastrophe_in_a_frenzy_is_told_once_in_the_recap(screens, table):
    moth = table.character(table.player, hunger_die=2)
    session = table.open_session(moth)
    table.player.act(moth, "ghouls.check", attribute="might", hungry=True, faces=[1, 2, 2, 1])
    gm = screens.logged_in(f"gm{table.suffix}")
    visit(gm, f"/sessions/{session}/")
    expect(gm.locator("#turning-points .badge.accent")).to_have_text(["Catastrophe", "Frenzy"])
    expect(gm.locator("#turning-points .told")).to_have_count(1)
    expect(gm.locator("#turning-points .told")).to_contain_text("serious trouble")
