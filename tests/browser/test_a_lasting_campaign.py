import re

from tests.axe import violations
from tests.browsing import PHONE, snap, tap, turn_to, visit
from tests.expecting import expect
from tests.people import Person


def announce(page, title, when, seats):
    tap(page, "#plan > summary")
    page.fill("#plan-session [name=at]", when)
    page.fill("#plan-session [name=title]", title)
    page.fill("#plan-session [name=seats]", str(seats))
    page.fill("#plan-session [name=notes]", f"The secret of {title}")
    snap(page, "lasting-announce")
    tap(page, "text=Tell the players")
    expect(page.locator(".plan", has_text=title)).to_be_visible()


def ask_for(page, dots, price):
    tap(page, dots)
    expect(page.locator("#offer")).to_contain_text(f"Costs {price} experience")
    snap(page, "lasting-offer")
    assert violations(page) == ""
    tap(page, "#propose .primary")
    expect(page.locator("#proposals .waiting")).to_be_visible()


def test_two_modules_sign_ups_experience_and_an_arc(screens, live_table, server):
    table = live_table("wod")
    home, people = f"/campaigns/{table.id}/", {}
    for name in ["2nd", "Vera", "Kazimir", "Rusty", "Lark", "Idler"]:
        people[name] = Person.signed_up(name + table.suffix, server.origin)
        table.admit(people[name])
    table.gm.patch(table.path(f"members/{people.pop('2nd').id}/"), role="gm")
    sheet = {"line": "mage", "willpower": {"rating": 8}, "attributes": {"wits": 2}}
    cast = {name: table.character(person, name, **sheet) for name, person in people.items()}
    table.gm.patch(table.path(""), approvals=True)

    def screen(username, *device, **options):
        page = screens.logged_in(username + table.suffix, *device, **options)
        visit(page, home)
        return page

    # Two Storytellers announce, each in their own zone.
    gm, second = screen("gm", timezone_id="Europe/Moscow"), screen("2nd", timezone_id="UTC")
    announce(gm, "The Flood", "2999-01-02T19:00", 3)
    announce(second, "The Ball", "2999-01-09T19:00", 4)
    expect(gm.locator(".plan h3")).to_have_text(["The Flood", "The Ball"])
    expect(second.locator(".plan time").first).to_contain_text(re.compile("16:00|4:00.PM"))

    # Five sign up for three seats, and one withdraws.
    flood = ".plan:has(h3:text('The Flood'))"
    players = {name: screen(name, PHONE) for name in cast}
    for name, page in players.items():
        tap(page, f"{flood} [name=character]")
        expect(page.locator(f"{flood} .own")).to_contain_text(name)
    expect(gm.locator(f"{flood} .waiting span")).to_have_text(["Lark", "Idler"])
    tap(players["Rusty"], f"{flood} >> text=Withdraw")
    expect(gm.locator(f"{flood} .seated span")).to_have_text(["Vera", "Kazimir", "Lark"])
    expect(players["Lark"].locator(".plan-news")).to_contain_text("Lark has got a seat")
    expect(players["Lark"].locator(f"{flood} .waiting span")).to_have_text(["Idler"])
    expect(players["Lark"].locator("main")).not_to_contain_text("The secret")
    snap(players["Lark"], "lasting-seat")
    snap(gm, "lasting-plans")
    assert violations(gm) == violations(players["Lark"]) == ""
    for idle in (second, players["Rusty"], players["Lark"], players["Idler"]):
        idle.close()

    # The module is played and awarded.
    tap(gm, f"{flood} summary:text('Open the session')")
    tap(gm, f"{flood} button:text('Open the session')")
    expect(gm.locator(".card h2")).to_have_text(["Vera", "Kazimir", "Lark"])
    expect(gm.locator("textarea", has_text="The secret of The Flood")).to_be_attached()
    people["Vera"].act(cast["Vera"], "wod.roll", pool=3)
    gm.locator("[hx-post*='/end_session/']").first.dispatch_event("click")
    gm.fill("#award-session [name=amount]", "10")
    gm.fill(f"#share-{cast['Vera']} [type=number]", "16")
    snap(gm, "lasting-award")
    tap(gm, "#award-session .primary")
    expect(gm.locator("#awarding summary")).to_have_text("Award more experience")
    recap = gm.url

    # One buys a dot, and another is declined.
    vera, kazimir = players["Vera"], players["Kazimir"]
    for name, page in [("Vera", vera), ("Kazimir", kazimir)]:
        visit(page, f"/characters/{cast[name]}/")
        tap(page, "#editing")
        ask_for(page, "#trait-wits form .wod-marks > i:nth-child(3)", 8)
        expect(page.locator("[data-build=row-wits]")).to_have_attribute("data-ui-to", "3")
    snap(vera, "lasting-pending")
    visit(gm, home)
    snap(gm, "lasting-queue")
    tap(gm, "#queue li:has-text('Vera') .primary")
    gm.fill("#queue li:has-text('Kazimir') [name=reason]", "Find a teacher")
    tap(gm, "#queue li:has-text('Kazimir') button:text('Decline')")
    expect(vera.locator("#proposals .approved")).to_contain_text("Wits 2 → 3")
    expect(vera.locator("#experience .available")).to_have_text("8")
    expect(kazimir.locator("#proposals .declined")).to_contain_text("Find a teacher")
    expect(kazimir.locator("#experience .available")).to_have_text("10")
    snap(kazimir, "lasting-declined")

    # An Arc unlocks Willpower 9.
    nine = "#rate-willpower .wod-marks > i:nth-child(9)"
    turn_to(vera, "state")
    tap(vera, nine)
    expect(vera.locator("#toast")).to_contain_text("Arc")
    visit(gm, recap)
    tap(gm, "#arc summary")
    tap(gm, "#complete-arc button")
    expect(vera.locator("#log")).to_contain_text("An Arc is completed")
    ask_for(vera, nine, 8)
    visit(gm, f"/characters/{cast['Vera']}/")
    tap(gm, "#proposals .primary")
    expect(vera.locator("#proposals .approved")).to_have_count(2)
    expect(vera.locator("#experience .available")).to_have_text("0")
    snap(gm, "lasting-sheet")
    bought = table.gm.sheet(cast["Vera"])
    assert (bought["attributes"]["wits"], bought["willpower"]["rating"]) == (3, 9)
    assert table.gm.sheet(cast["Kazimir"])["attributes"]["wits"] == 2
