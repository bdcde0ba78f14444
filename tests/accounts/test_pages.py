import uuid

from tests.axe import violations
from tests.browsing import PHONE, snap, tap
from tests.expecting import expect
from tests.people import PASSWORD, Person


def test_sign_up_change_the_password_make_a_token_and_come_back(screens, server):
    page, username = screens.open(), f"ann-{uuid.uuid4().hex[:6]}"
    page.goto("/signup/")
    page.fill("[name=username]", username)
    page.fill("[name=password]", "short")
    tap(page, "main .primary")
    expect(page.locator("label:has([name=password]) .error")).to_contain_text("too short")
    expect(page.locator("[name=username]")).to_have_value(username)
    page.fill("[name=password]", PASSWORD)
    tap(page, "main .primary")
    page.wait_for_url(f"{screens.origin}/")

    page.goto("/account/")
    tap(page, "#tokens summary")
    page.fill("#make-token [name=name]", "<b>bot</b>")
    tap(page, "#make-token button")
    bot = Person(token=page.locator("#new-token input").input_value(), origin=server.origin)
    assert bot.get("me/")["username"] == username
    expect(page.locator("#tokens li")).to_contain_text("<b>bot</b>")
    snap(page, "account")
    tap(page, "#tokens li button")
    expect(page.locator("#tokens li")).to_have_count(0)
    bot.get("me/", 401)

    page.fill("#password [name=current_password]", PASSWORD)
    page.fill("#password [name=password]", "another dark morning")
    tap(page, "#password button")
    expect(page.locator("#toast")).to_have_text("The password is set.")
    tap(page, "text=Log out")
    page.wait_for_url(f"{screens.origin}/")

    page.goto("/account/")
    page.fill("[name=username]", username)
    page.fill("[name=password]", PASSWORD)
    tap(page, "main .primary")
    expect(page.locator(".error")).to_have_text("The username or the password is wrong.")
    page.fill("[name=password]", "another dark morning")
    tap(page, "main .primary")
    page.wait_for_url(f"{screens.origin}/account/")


def test_a_guest_comes_back_by_a_link_and_sets_a_password(screens, server, live_table):
    table, nobody = live_table(), Person(origin=server.origin)
    guest = nobody.post(f"invites/{table.invite}/guests/", name="Гость")["id"]
    code = table.gm.post(f"campaigns/{table.id}/members/{guest}/login-links/")["code"]
    page = screens.open(PHONE, locale="ru")
    page.goto(f"/enter/{code}/")
    tap(page, "main .primary")
    expect(page.locator("main")).to_contain_text("Night")

    page.goto("/account/")
    tap(page, "#delete-account summary")
    snap(page, "account-guest")
    assert not (report := violations(page)), report
    page.fill("#password [name=username]", f"гость-{table.suffix}")
    page.fill("#password [name=password]", PASSWORD)
    tap(page, "#password button")
    expect(page.locator("#password [name=current_password]")).to_be_visible()
    assert (
        nobody.post("tokens/", username=f"Гость-{table.suffix}", password=PASSWORD)["id"] == guest
    )
