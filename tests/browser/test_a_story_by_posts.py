"""A café with a map and a secret, a letter for one player, and three rounds of posts."""

from tests.axe import violations
from tests.browser.test_every_page import BROKEN_WORDS
from tests.browsing import NARROW, snap, tap, visit
from tests.characters.pictures import opened, picture
from tests.expecting import expect

SECRETS = ["слуга Князя", "Приходи одна", "Бармен лжёт"]


def saved(page):
    expect(page.locator("[data-ui-dirty]")).to_have_count(0)


def new_page(gm, table, title, kind):
    visit(gm, f"/{table.path('pages/')}")
    gm.fill("#new-page [name=title]", title)
    gm.select_option("#new-page [name=kind]", kind)
    tap(gm, "#new-page button")
    gm.wait_for_url("**/edit/")
    expect(gm.locator("#live[data-ui-live]")).to_be_attached()


def post(page, text, *ticked):
    page.fill("#post-text", text)
    for box in ticked:
        if not page.locator(box).is_visible():
            tap(page, "#waiting-for summary")
        page.check(f"{box} input" if box != "#whisper" else box)
    tap(page, "#send-post")
    expect(page.locator("#story > li").last).to_contain_text(text)
    expect(page.locator("#post-text")).to_have_value("")


def prepare_the_cafe(gm, table):
    new_page(gm, table, "Князь", "person")
    new_page(gm, table, "Кафе «Полночь»", "place")
    text = gm.locator("[name=text]")
    text.press_sequentially("Угловой столик всегда занят: его держат для [[кн")
    expect(gm.locator("#names button")).to_have_text(["Князь"])
    snap(gm, "story-completion")
    text.press("Enter")
    for _bracket in "]]":
        text.press("ArrowLeft")
    text.press_sequentially("|Князя")
    text.press("End")
    text.press_sequentially(". Здесь бывает [[Моль]].")
    map = {"name": "map.jpg", "mimeType": "image/jpeg", "buffer": picture((3000, 1500))}
    gm.set_input_files("#picture-for-text [name=file]", map)
    expect(gm.locator("#pictures img")).to_be_visible()
    gm.fill("[name=gm_text]", f"Хозяин — {SECRETS[0]}.")
    tap(gm, "#pins button")
    expect(gm.locator("#pins [aria-pressed=true]")).to_be_visible()
    saved(gm)
    snap(gm, "story-editor")
    tap(gm, "#heading .primary")
    expect(gm.locator("#page-text a")).to_have_text(["Князя", "Моль", ""])
    expect(gm.locator("#secret-1")).to_contain_text(SECRETS[0])
    snap(gm, "story-cafe-gm")


def test_a_story_by_posts(screens, live_table):
    table = live_table()
    moth, anvil = table.character(table.player, "Моль"), table.character(table.fellow, "Наковальня")
    table.player.call("PUT", f"characters/{moth}/portrait/", picture())
    table.open_session(moth, anvil)
    table.gm.patch(table.path(""), language="ru")
    story = f"/{table.path('story/')}"
    gm = screens.logged_in(f"gm{table.suffix}", locale="ru")
    first, second = (
        screens.logged_in(f"{name}{table.suffix}", NARROW, locale="ru", color_scheme="dark")
        for name in ("player", "fellow")
    )

    visit(gm, f"/{table.path('settings/')}")
    tap(gm, "#spectators summary")
    gm.check("#new-spectators [name=tracks]")
    tap(gm, "#new-spectators button")
    tv = screens.open({"viewport": {"width": 1920, "height": 1080}}, color_scheme="dark")
    watched = (
        "/watch/" + gm.locator("#spectators .copy input").first.input_value().split("/watch/")[1]
    )
    snap(gm, "story-spectators")
    visit(tv, watched)

    prepare_the_cafe(gm, table)
    visit(first, f"/characters/{moth}/")
    new_page(gm, table, "Письмо", "handout")
    gm.fill("[name=text]", f"*{SECRETS[1]}.* — К.")
    tap(gm, "#readers-tool summary")
    gm.check(f"#reader-{table.player.id} input")
    snap(gm, "story-readers")
    tap(gm, "#show-now")
    expect(first.locator("#handout[open]")).to_contain_text(SECRETS[1])
    snap(first, "story-letter")
    assert not violations(first)
    tap(first, "#handout form button")
    expect(first.locator("#inbox")).to_be_hidden()

    visit(gm, f"/{table.path('dashboard/')}")
    tap(gm, "#pages-tool summary")
    tap(gm, "#pages-tool [data-handout]")
    expect(gm.locator("#handout[open] img")).to_be_visible()
    snap(gm, "story-pinned")
    tap(gm, "#handout .primary")
    expect(first.locator("#handout[open] a")).to_have_text(["Моль", "", "Открыть страницу"])
    assert (
        first.locator("#handout img").evaluate("async (i) => (await i.decode(), i.naturalWidth)")
        == 2560
    )
    snap(first, "story-cafe-player")
    tap(first, "#handout form button")
    expect(first.locator("#inbox")).to_be_hidden()
    first.goto("about:blank")

    table.gm.post(table.path("clocks/"), name="Рассвет")
    table.gm.post(table.path("clocks/"), name=SECRETS[2], hidden=True)
    table.gm.post(table.path("turns/"))
    visit(gm, story)
    both = [f"#wait-{person.id}" for person in (table.player, table.fellow)]
    for round in range(1, 4):
        post(gm, f"Часы бьют {round}.", *both)
        for page, name in [(first, "Моль"), (second, "Наковальня")]:
            page.goto("/")
            tap(page, "#waiting a:has-text('ждёт вашего поста')")
            expect(page.locator("#live[data-ui-live]")).to_be_attached()
            if page is second and round == 1:  # The café has waited for them.
                tap(page, "#handout[open] form button")
            if round > 1:
                expect(page.locator("#new ~ li")).to_contain_text([f"Часы бьют {round}."])
                expect(page.locator("#new ~ li", has_text=f"Часы бьют {round - 1}.")).to_have_count(
                    0
                )
            snap(page, f"story-arriving-{name}-{round}")
            tap(page, "#roll-first summary")
            page.fill("#free-roll [name=expression]", "грация крадусь")
            tap(page, "#free-roll .line button")
            expect(page.locator("#carrying :checked")).to_have_count(1)
            page.fill("#post-text", f"{name} выжидает")
            page.reload()
            expect(page.locator("#post-text")).to_have_value(f"{name} выжидает")
            expect(page.locator("#live[data-ui-live]")).to_be_attached()
            snap(page, f"story-writing-{name}-{round}")
            post(page, f"{name} делает шаг {round}.")
            expect(page.locator("#story > li").last.locator(".carried .die").first).to_be_visible()
            expect(page.locator("#awaited")).to_have_count(0)
            expect(tv.locator("#stage > li").first).to_contain_text(f"{name} делает шаг {round}.")
            last = page.locator("#story > li").last.get_attribute("data-seq")
            expect(page.locator("#mark-place")).to_have_attribute("data-place", last)
            page.goto("about:blank")
        if round == 2:
            post(gm, SECRETS[2], "#whisper", f"#to-{table.player.id}")

    visit(first, f"{story}?after=0")
    expect(first.locator("#story")).to_contain_text(SECRETS[2])
    first.locator("#story a[href$='#editing']").last.click()
    first.fill("#editing textarea", "Моль замирает у двери.")
    tap(first, "#editing button")
    expect(first.locator("#wordings")).to_contain_text("Моль делает шаг 3.")
    snap(first, "story-edited")
    expect(gm.locator("#story .edited")).to_have_count(1)
    expect(tv.locator("#stage")).to_contain_text("Моль замирает у двери.")
    snap(gm, "story-gm")
    visit(second, f"{story}?after=0")
    expect(second.locator("#story .carried")).to_have_count(6)
    second.goto(f"/{table.path('search/')}?q=СТОЛИК")
    expect(second.locator(".found mark")).to_have_text(["столик"])
    snap(second, "story-search")
    for page, path in [
        (second, f"{story}?after=0"),
        (second, f"/{table.path('pages/')}"),
        (tv, watched),
    ]:
        visit(page, path)
        assert [secret for secret in [*SECRETS, "Письмо"] if secret in page.content()] == []

    table.player.act(moth, "ghouls.check", attribute="might", label="Выбить дверь")
    expect(tv.locator("#stage > li").first).to_contain_text("Выбить дверь")
    expect(tv.locator("#clocks li")).to_have_count(1)
    snap(tv, "story-tv")
    assert not violations(tv)
    visit(tv, f"{watched}?overlay")
    expect(tv.locator("#stage > li:visible")).to_have_count(1)
    overlay = opened(tv.screenshot(omit_background=True)).convert("RGBA")
    assert [overlay.getpixel(at)[3] for at in [(960, 300), (100, 1000)]] == [0, 255]
    visit(gm, f"/{table.path('settings/')}")
    tap(gm, "#spectators [id^=revoke]")
    expect(tv.locator("#stage")).to_have_count(0)


def test_a_whisper_that_is_half_written_comes_back_as_a_whisper(screens, live_table):
    table = live_table()
    page = screens.logged_in(f"player{table.suffix}", NARROW)
    visit(page, f"/{table.path('story/')}")
    page.fill("#post-text", "Between us")
    page.check("#whisper")
    page.check(f"#to-{table.fellow.id} input")
    page.reload()
    expect(page.locator("#live[data-ui-live]")).to_be_attached()
    table.gm.post(table.path("notes/"), text="Meanwhile")
    expect(page.locator("#story")).to_contain_text("Meanwhile")
    tap(page, "#send-post")
    expect(page.locator("#story .badge.secret")).to_have_text(f"Whisper to: fellow{table.suffix}")
    page.reload()
    expect(page.locator("#post-text")).to_have_value("")


def test_a_stale_edit_of_a_page_keeps_both_texts(screens, live_table):
    table = live_table()
    path = f"pages/{table.gm.post(table.path('pages/'), title='Café', text='Steam')['id']}/"
    page = screens.logged_in(f"gm{table.suffix}")
    visit(page, f"/{path}edit/")
    page.focus("[name=text]")
    table.gm.patch(path, text="Smoke")
    page.fill("[name=text]", "Steam and rain")
    expect(page.locator(".conflict blockquote")).to_have_text("Smoke")
    tap(page, "[data-keep=mine]")
    saved(page)
    assert table.gm.get(path)["text"] == "Steam and rain"
    assert table.gm.get(f"{path}versions/")["results"][0]["text"] == "Smoke"
    tap(page, "#remove-page")
    tap(page, "#shelf button:has-text('Restore')")
    expect(page.locator("#shelf")).to_contain_text("Nothing has been removed")


def test_writing_a_post_is_not_disturbed(screens, live_table):
    table = live_table()
    rat, moth = (table.character(table.player, name) for name in ("Rat", "Moth"))
    bar, letter = (
        table.gm.post(table.path("pages/"), title=title, text="[[Bar]]", readers="table")["id"]
        for title in ("Bar", "Letter")
    )
    table.player.act(moth, "ghouls.check", attribute="grace")
    page = screens.logged_in(f"player{table.suffix}", NARROW)
    visit(page, f"/{table.path('story/')}")
    page.fill("#post-text", "I write")
    page.uncheck("#carrying input")
    page.select_option("#voice", rat)
    visit(page, f"/{table.path('story/')}")
    expect(page.locator("#carrying input")).not_to_be_checked()
    tap(page, "#roll-first summary")
    page.fill("#free-roll [name=expression]", "d6")
    tap(page, "#free-roll .line button")
    expect(page.locator("#story > li").last).to_contain_text("Rat")
    expect(page.locator("#carrying input")).to_have_count(2)

    page.focus("#post-text")
    top = page.locator("#post-text").bounding_box()["y"]
    table.gm.post(table.path("notes/"), text="The rain goes on. " * 60)
    expect(page.locator("#story")).to_contain_text("The rain")
    assert abs(page.locator("#post-text").bounding_box()["y"] - top) < 2
    page.keyboard.press("End")
    page.keyboard.type(" on")
    table.gm.post(f"pages/{letter}/show/")
    page.keyboard.type(" and on", delay=100)
    expect(page.locator("#handout[open]")).to_be_visible()
    page.keyboard.press("Space")
    expect(page.locator("#post-text")).to_have_value("I write on and on")
    tap(page, "#handout #page-text a")
    page.wait_for_url(f"**/pages/{bar}/")
    expect(page.locator("#live[data-ui-live]")).to_be_attached()
    assert table.player.get("me/inbox/")["results"] == []
    table.gm.post(f"pages/{letter}/show/")
    expect(page.locator("#handout[open]")).to_be_visible()
    table.gm.patch(f"pages/{letter}/", readers="gm")
    expect(page.locator("#handout[open]")).to_have_count(0)


def test_a_name_stays_whole_beside_an_old_date(screens, live_table):
    table = live_table()
    lark = table.character(table.player, "Жаворонок")
    table.player.post(table.path("notes/"), text="Жду", character=lark)
    page = screens.logged_in(f"player{table.suffix}", NARROW, locale="ru")
    page.clock.set_fixed_time("2999-01-01")
    visit(page, f"/{table.path('story/')}")
    snap(page, "story-old")
    assert page.evaluate(BROKEN_WORDS) == []


def test_a_stale_edit_of_a_post_asks_which_text_to_keep(screens, live_table):
    table = live_table()
    note = table.player.post(table.path("notes/"), text="First")["event"]["id"]
    page = screens.logged_in(f"player{table.suffix}", NARROW)
    visit(page, f"/events/{note}/")
    page.fill("#editing textarea", "From the phone")
    table.player.patch(f"notes/{note}/", text="From the laptop")
    expect(page.locator(".told")).to_contain_text("From the laptop")
    tap(page, "#editing .primary")
    expect(page.locator(".conflict blockquote")).to_have_text("From the laptop")
    tap(page, "[data-keep=mine]")
    expect(page.locator(".told")).to_contain_text("From the phone")
    expect(page.locator("#editing [name=base]")).to_have_value("From the phone")
