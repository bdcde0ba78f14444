from tests.axe import violations
from tests.browsing import NARROW, snap, tap, visit
from tests.expecting import expect

BOX, PREVIEW = "#free-roll [name=expression]", "#free-roll-preview"


def test_the_box_says_how_it_reads_the_text_before_rolling(screens, live_table):
    table = live_table("wod")
    vera = table.character(table.player, "Вера")
    page = screens.logged_in("player" + table.suffix, NARROW, locale="ru")
    visit(page, f"/characters/{vera}/")
    box, preview = page.locator(BOX), page.locator(PREVIEW)
    expect(preview).to_be_hidden()

    box.press_sequentially("5 7 wp")
    expect(preview).to_contain_text("►wp")
    assert box.evaluate("(box) => box.selectionStart") == 6, "The caret stays where it was."
    snap(page, "free-roll-advice")
    box.press("Enter")
    expect(page.locator("#free-roll .error")).to_contain_text("►wp")
    expect(preview).to_be_hidden()

    box.fill("/l 5 сл 8 h2 прыжок")
    expect(preview).to_contain_text("5d10, сложность 8")
    expect(preview.locator("q")).to_have_text("прыжок")
    table.gm.post(table.path("rolls/"), expression="6d10>=7f1 засада", faces=[8, 7, 3, 2, 9, 1])
    expect(page.locator("#log")).to_contain_text("Успехи: 2")
    expect(preview).to_contain_text("5d10, сложность 8")
    tap(page, "#more-free summary")
    page.fill("#free-roll [name=faces]", "0 3 8 1 9")
    assert not violations(page)
    snap(page, "free-roll-preview")
    tap(page, "#free-roll .line button")
    expect(page.locator("#result")).to_contain_text("Кровавый успех")
    expect(preview).to_be_hidden()
    snap(page, "free-roll-result")

    gm = screens.logged_in("gm" + table.suffix)
    visit(gm, f"/campaigns/{table.id}/dashboard/")
    gm.fill(BOX, "/h 2")
    expect(gm.locator(PREVIEW)).to_have_text("Hunger check: 2d10")
    gm.press(BOX, "Enter")
    expect(gm.locator("#log li").first).to_contain_text("Hunger check")
    gm.fill(BOX, "4d6dl1 stats")
    expect(gm.locator(PREVIEW)).to_contain_text("drop the lowest 1")
    snap(gm, "free-roll-dashboard")

    page.goto("/rules/wod/#commands")
    expect(page.locator("#commands")).to_contain_text("Голод")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    snap(page, "free-roll-commands")
    page.locator("#notation").scroll_into_view_if_needed()
    snap(page, "free-roll-notation")
