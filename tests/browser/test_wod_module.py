import re

import pytest

from tests.browsing import PHONE, snap, tap, turn_to, visit
from tests.expecting import expect
from tests.people import Person


def throw(page, tray, faces):
    if not page.locator(f"{tray} [name=faces]").is_visible():
        tap(page, f"{tray} summary")
    page.fill(f"{tray} [name=faces]", faces)
    tap(page, f"{tray} .throw .primary")


@pytest.mark.story(system="wod")
def test_a_module_and_a_game_day_with_three_storytellers(screens, live_table, server):
    table = live_table("wod")
    second, third = (
        Person.signed_up(name + table.suffix, server.origin) for name in ("2nd", "3rd")
    )
    for person in (second, third):
        person.post(f"invites/{table.invite}/accept/")
        table.gm.patch(f"campaigns/{table.id}/members/{person.id}/", role="gm")

    def make(owner, name, line, rating, **more):
        return table.character(owner, name, line=line, willpower={"rating": rating}, **more)

    vera = make(table.player, "Vera", "mage", 8, knowledges=[{"id": "occult", "dots": 3}])
    kazimir = make(table.fellow, "Казимир", "vampire", 8)
    rusty = make(table.player, "Rusty", "werewolf", 1)
    lark = make(third, "Lark", "changeling", 4)
    idler = make(table.fellow, "Idler", "enlightened", 5)

    def screen(username, path, *device, **options):
        page = screens.logged_in(username + table.suffix, *device, **options)
        visit(page, path)
        return page

    # The module opens mid-action, and everyone in it has starting Willpower at once.
    board = f"/campaigns/{table.id}/dashboard/"
    gm = screen("gm", board)
    mage = screen("player", f"/characters/{vera}/", PHONE)
    tap(gm, "#new-session summary")
    tap(gm, "text=Mid-action")
    for absent in (lark, idler):
        gm.uncheck(f"#attend-{absent}")
    snap(gm, "wod-opening")
    tap(gm, "text=Open the session")
    starts = gm.locator("#log li", has_text="Starting Willpower")
    expect(starts).to_have_count(3)
    tap(gm, "#latecomers >> text=Lark")
    expect(starts).to_have_count(4)
    expect(mage.locator("#setting")).to_contain_text("Action")
    points = table.gm.sheet(vera)["willpower"]["points"]
    snap(mage, "wod-sheet")

    # The mage taps two traits and buys a success.
    odds = mage.locator("#tray-roll .odds")
    tap(mage, "#pick-intelligence")
    tap(mage, "#pick-occult")
    expect(odds.locator("li.success")).to_contain_text("211/250")
    tap(mage, "#use-auto_success")
    expect(odds.locator("li.success")).to_contain_text("94.8%")
    snap(mage, "wod-tray")
    throw(mage, "#tray-roll", "7 8 2 3 4")
    expect(mage.locator("#result .verdict")).to_have_text("3 successes")
    expect(mage.locator("#willpower .playing .boxes .on")).to_have_count(points - 1)

    # The vampire can only guard against a botch, fails, and retries from the result.
    vampire = screen("fellow", f"/characters/{kazimir}/", PHONE, locale="ru")
    tap(vampire, "#pick-wits")
    expect(vampire.locator("#tray-roll [name=willpower]")).to_have_count(1)
    tap(vampire, "#use-no_botch")
    throw(vampire, "#tray-roll", "13")
    expect(vampire.locator("#result .verdict")).to_have_text("Неудача")
    snap(vampire, "wod-failure")
    tap(vampire, "#result #retry")
    expect(vampire.locator("#tray-retry .odds")).to_contain_text("сложность 7")
    snap(vampire, "wod-retry")
    throw(vampire, "#tray-retry", "7 6")
    expect(vampire.locator("#result .verdict")).to_have_text("1 успех")

    # Sleep waits for a night's rest, and Nature works once.
    table.gm.act(vera, "wod.correct", points=3)
    tap(mage, "#result [data-dismiss]")
    turn_to(mage, "state")
    tap(mage, "#regain summary")
    sleep, nature = mage.locator("#regain-sleep"), mage.locator("#regain-nature")
    expect(sleep).to_be_disabled()
    expect(sleep).to_contain_text("until the Storyteller begins a night")
    snap(mage, "wod-regain")
    tap(gm, "#begin-rest")
    expect(sleep).to_be_enabled()
    tap(mage, "#regain-sleep")
    tap(mage, "#regain-nature")
    expect(mage.locator("#willpower output")).to_have_text("5 / 8")
    visit(mage, mage.url)
    expect(nature).to_contain_text("Already used in this module")
    expect(gm.locator(f"#card-{vera} s")).to_have_text("Nature")

    # The werewolf is warned, spends the last point, and the Storyteller has control.
    werewolf = mage
    visit(werewolf, f"/characters/{rusty}/")
    turn_to(werewolf, "state")
    tap(werewolf, "#spend summary")
    expect(werewolf.locator("#spend .banner")).to_contain_text("last point")
    tap(werewolf, "#for-resist")
    snap(werewolf, "wod-last-point")
    werewolf.evaluate("() => { window.confirm = () => false }")  # The banner is the only warning.
    tap(werewolf, "#spend .primary")
    expect(werewolf.locator("#taken-over")).to_be_visible()
    expect(werewolf.locator("#pick-strength")).to_be_disabled()
    expect(gm.locator(f"#card-{rusty}")).to_contain_text("The Storyteller has control")
    expect(gm.locator(f"#card-{rusty}")).to_have_class(re.compile("alarm"))
    snap(gm, "wod-dashboard")

    # Meanwhile a second Storyteller runs a game day, where no roll can use Willpower.
    other = screen("2nd", f"{board}?session=all")
    tap(other, "#new-session summary")
    tap(other, "#open-session >> text=Game day")
    tap(other, "text=Open the session")
    expect(other.locator("#scene")).to_contain_text("Game day")
    expect(other.locator(".card h2")).to_have_text(["Idler"])
    visit(vampire, f"/characters/{idler}/")
    tap(vampire, "#pick-wits")
    for aid in ("no_botch", "auto_success"):
        expect(vampire.locator(f"#use-{aid}")).to_be_disabled()
    vampire.locator("#use-no_botch").click(force=True)
    expect(vampire.locator("#toast")).to_contain_text("На игродне")

    # The third plays in the module, and sees none of its secrets.
    guest = screen("3rd", f"/characters/{lark}/", PHONE)
    table.gm.act(kazimir, "wod.roll", pool=3, visibility="blind", label="A secret")
    table.gm.act(kazimir, "wod.roll", pool=3, label="In the open")
    expect(gm.locator("#log")).to_contain_text("A secret")
    expect(guest.locator("#log")).to_contain_text("In the open")
    expect(guest.locator("main")).not_to_contain_text("A secret")
    expect(guest.locator("#award")).to_have_count(0)
    visit(guest, f"/characters/{kazimir}/")
    expect(guest.locator("#closed")).to_be_visible()
    expect(guest.locator("#willpower")).to_have_count(0)
