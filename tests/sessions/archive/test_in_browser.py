import re

from tests.axe import violations
from tests.browsing import LAPTOP, PHONE, snap, tap, turn_to, visit
from tests.characters.pictures import picture
from tests.expecting import expect


def choose(page, form, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.set_input_files(f"{form} [type=file]", file)


def saved(page, link):
    with page.expect_download() as started:
        page.click(link)
    return started.value.suggested_filename, started.value.path().read_bytes()


def look(page, name):
    snap(page, name)
    assert not (report := violations(page)), report
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def expect_picture(page, selector):
    expect(page.locator(selector)).to_have_js_property("naturalWidth", 200)


def test_a_player_sets_a_portrait_writes_markdown_and_moves_the_character(
    live_table, screens, tmp_path
):
    table = live_table()
    moth = table.character(table.player, "Моль")
    notes = "# Долги\n- **Кира**: 3\n- Ян\n\n| Кто | Сколько |\n|-|-:|\n| Ян | 2 |\n\n![x](https://a.test/x.png)"
    table.player.patch(f"characters/{moth}/", notes=notes, description="*Курьер* с крыш")
    gm = screens.logged_in(f"gm{table.suffix}", LAPTOP)
    visit(gm, f"/campaigns/{table.id}/dashboard/")
    page = screens.logged_in(f"player{table.suffix}", PHONE, locale="ru")
    visit(page, f"/characters/{moth}/")

    turn_to(page, "notes")
    tap(page, "#formatted summary")
    expect(page.locator("#formatted strong")).to_have_text("Кира")
    expect(page.locator("#notes textarea")).to_be_hidden()
    look(page, "notes")
    turn_to(page, "sheet")
    page.check("#editing")
    choose(page, "#set-portrait", "notes.txt", b"not a picture")
    expect(page.locator("#set-portrait .error")).to_contain_text("JPEG")
    look(page, "portrait-refused")
    # By its path: handing the browser this many bytes takes half a minute.
    (tmp_path / "huge.jpg").write_bytes(bytes(70 * 2**20))
    page.set_input_files("#set-portrait [type=file]", tmp_path / "huge.jpg")
    expect(page.locator("#set-portrait .error")).to_contain_text("64 МБ")
    choose(page, "#set-portrait", "me.jpg", picture())
    expect_picture(page, "#portrait img")
    expect(page.locator("#set-portrait .error")).to_have_count(0)
    snap(page, "portrait")
    expect_picture(gm, ".card .portrait")
    snap(gm, "portrait-dashboard")

    name, content = saved(page, "#export-character")
    assert name == "Моль.json"
    page.goto("/")
    tap(page, "#imports summary")
    choose(page, "#import-character", name, content[:-9])
    expect(page.locator("#import-character .error")).to_contain_text("оборван")
    look(page, "import-refused")
    choose(page, "#import-character", name, content)
    expect(page).to_have_url(re.compile(f"/characters/(?!{moth})"))
    expect_picture(page, "#portrait img")

    fellow = screens.logged_in(f"fellow{table.suffix}", PHONE)
    visit(fellow, f"/characters/{moth}/")
    expect_picture(fellow, "#portrait img")
    snap(fellow, "portrait-closed")


def test_a_gm_takes_out_the_log_and_the_campaign_and_brings_it_back(live_table, screens):
    table = live_table()
    moth = table.character(table.player)
    table.player.call("PUT", f"characters/{moth}/portrait/", picture())
    page = screens.logged_in(f"gm{table.suffix}")
    visit(page, f"/campaigns/{table.id}/log/?q=moth")
    name, content = saved(page, "#export-log")
    assert (name, b"Moth" in content, b"fellow" in content) == ("Night.csv", True, False)
    visit(page, f"/campaigns/{table.id}/settings/")
    name, content = saved(page, "#export-campaign")
    snap(page, "export-campaign")
    page.goto("/")
    tap(page, "#imports summary")
    choose(page, "#import-campaign", name, content)
    expect(page).to_have_url(re.compile(f"/campaigns/(?!{table.id})"))
    expect_picture(page, "#party .portrait")
    snap(page, "imported-campaign")
