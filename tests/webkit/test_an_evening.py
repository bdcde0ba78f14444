"""An evening in WebKit: a GM on a laptop, and a player on a 360 px phone in Russian."""

from urllib.parse import urlsplit

import pytest

from tests.browser.samples import play_the_sample
from tests.characters.pictures import picture
from tests.conftest import need
from tests.people import PASSWORD, Table
from tests.server import Server, own_database
from tests.webkit.safari import ADVICE, LAPTOP, PHONE, Safari, display, find_webkit

pytestmark = [pytest.mark.slow, pytest.mark.browser]
# Selenium's WebKitGTK class calls its own connection in a way that it has deprecated.
pytestmark += [pytest.mark.filterwarnings("ignore:setting remote_server_addr")]


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    need(find_webkit(), ADVICE)
    home = tmp_path_factory.mktemp("webkit")
    with own_database() as database, Server(home / "data", **database) as server, display() as x:
        gm = Safari(server.origin, home / "gm", x, LAPTOP, "en")
        # A screen each, or one window would lie over the other.
        with display() as second:
            phone = Safari(server.origin, home / "phone", second, PHONE, "ru", dark=True)
            yield server, gm, phone
            complaints = gm.close() + phone.close()
    assert complaints == []


def log_in(window, username):
    window.driver.delete_cookie("shirma_login")
    window.visit("/login/", live=False)
    window.type("[name=username]", username)
    window.type("[name=password]", PASSWORD)
    window.tap("main .primary")
    window.find("main .tiles")


def join_and_create(phone, table):
    phone.driver.delete_cookie("shirma_login")
    phone.visit(f"/join/{table.invite}/", live=False)
    assert phone.run("return innerWidth") == 360
    phone.type("[name=name]", "Игрок")
    phone.look("join")
    phone.tap("main .primary")
    phone.tap("label:has([name='start.primary'][value=grace])")
    phone.type("[name=name]", "Моль")
    for field, text in {"concept": "Курьер", "talent": "Крыши", "flaw": "Любопытство"}.items():
        phone.type(f"[name='start.{field}']", text)
    phone.look("creation")
    phone.tap("main .primary")
    phone.find("#live[data-ui-live] h1", "Моль")
    return urlsplit(phone.driver.current_url).path


def test_an_evening(evening, tmp_path):
    server, gm, phone = evening
    table, map = Table("ghouls", server.origin), tmp_path / "map.jpg"
    map.write_bytes(picture((1600, 900)))
    home = f"/{table.path('')}"
    log_in(gm, "gm")
    sheet = join_and_create(phone, table)
    hero = sheet.split("/")[2]

    table.gm.post(table.path("plans/"), title="Охота", at="2999-01-02T18:00:00Z", seats=3)
    phone.visit(home)
    phone.tap("[id^=sign-]")
    phone.find(".sign-ups .own")
    phone.look("campaign")
    gm.visit(home)
    gm.tap("[id^=opening-] summary")
    gm.look("campaign-gm")
    gm.tap("[id^=open-plan-] .primary")
    gm.find("#live[data-ui-live] .card", "Моль")

    phone.visit(sheet)
    phone.look("sheet")
    phone.tap("label:has(> #roll-grace), #roll-grace")
    phone.tap(".tray .chip", "Крыши")
    phone.find("#tray-check .odds", "4d6")
    phone.look("tray")
    phone.tap("#tray-check .throw .primary")
    phone.find("#result .verdict")
    gm.find("#log .headline")
    phone.look("result")
    phone.tap("#result [data-dismiss]")

    gm.tap(".taps button", "Wound")
    phone.find("#wounds .mark.taken")
    server.stop()
    phone.find("#offline")
    server.start()
    table.gm.post(table.path("turns/"))
    phone.find("#your-turn")
    phone.gone("#offline")
    phone.look("turn")
    gm.find("#turns [aria-current]")
    gm.look("dashboard")

    phone.tap("label[for=editing], label:has(> #editing)")
    phone.choose("[data-upload] [name=file]", map)
    gm.until(
        lambda: gm.run("return document.querySelector('.card img').naturalWidth") == 768,
        "No portrait",
    )
    phone.look("editing")
    phone.tap("#views [value=notes]")
    box = phone.find("textarea[name=notes]")
    phone.type("textarea[name=notes]", "Долг\n" * 18)
    phone.find("[data-ui-saved]")
    assert phone.run("return arguments[0].scrollHeight <= arguments[0].clientHeight", box)
    phone.look("notes")

    gm.visit(f"{home}pages/")
    gm.type("#new-page [name=title]", "Кафе")
    gm.tap("#new-page button")
    gm.find("#live[data-ui-live] #write-text")
    gm.type("[name=text]", "Здесь бывает [[мо")
    gm.tap("#names button", "Моль")
    gm.choose("#picture-for-text [name=file]", map)
    gm.find("#pictures img")
    gm.gone("[data-ui-dirty]")
    gm.tap("#readers-tool summary")
    gm.tap("#readers .chip", "Игрок")
    gm.look("editor")
    gm.tap("#show-now")
    phone.find("#handout[open] img")
    phone.look("handout")
    phone.tap("#handout a", "Открыть страницу")
    phone.find("#page-text a", "Моль")
    phone.look("page")

    phone.visit(f"{home}story/")
    phone.type("#post-text", "Крадусь")
    phone.visit(f"{home}story/")
    phone.look("story")
    phone.tap("#send-post")
    phone.find("#story .carried .die")
    gm.visit(f"/watch/{table.gm.post(table.path('spectators/'), tracks=True)['token']}/")
    gm.find("#stage", "Крадусь")
    table.gm.patch(table.path(""), proofs=True)
    roll = table.gm.act(hero, "ghouls.check", attribute="might", label="Дверь")["event"]
    gm.find("#stage > :first-child", "Дверь")
    gm.look("tv")
    for name, path in {
        "search": f"{home}search/?q=моль",
        "proof": f"/proof/{roll['id']}/",
        "pages": f"{home}pages/",
        "account": "/account/",
        "home": "/",
    }.items():
        phone.visit(path, live=False)
        phone.look(name)

    for path in ("settings/", "chat/"):
        gm.visit(home + path)
        gm.look(path.strip("/"))
    gm.visit(f"{home}dashboard/")
    gm.run("window.confirm = () => true")
    gm.tap("button", "End the session")
    gm.find("#came")
    gm.look("recap")


@pytest.mark.parametrize("system", ["two_d6", "wod"])
def test_the_other_systems_roll(evening, system):
    server, gm, phone = evening
    table = Table(system, server.origin, system)
    _session, [hero, *_others] = play_the_sample(table, "ru")
    log_in(gm, f"gm{system}")
    log_in(phone, f"player{system}")
    gm.visit(f"/{table.path('dashboard/')}")
    phone.visit(f"/characters/{hero}/")
    phone.look(f"{system}-sheet")
    phone.tap("label:has(> [data-opener]:not([aria-disabled]))")
    phone.find(".tray[data-ui-open] .legend")
    phone.type(".tray[data-ui-open] [name=label]", "Рывок")
    phone.look(f"{system}-tray")
    phone.tap(".tray[data-ui-open] .throw .primary")
    gm.find("#log", "Рывок")
    phone.look(f"{system}-result")
    gm.look(f"{system}-dashboard")
