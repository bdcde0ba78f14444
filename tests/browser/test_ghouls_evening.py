import re
import uuid

import pytest

from tests.browsing import PHONE, snap, tap
from tests.expecting import expect
from tests.people import PASSWORD


@pytest.mark.story(system="ghouls")
def test_an_evening_from_sign_up_to_the_end_of_the_session(screens):
    gm, player = screens.open(), screens.open(PHONE, locale="ru")
    gm.goto("/")
    assert gm.evaluate("isSecureContext") is False
    tap(gm, "main >> text=Sign up")
    gm.fill("[name=username]", f"gm-{uuid.uuid4().hex[:6]}")
    gm.fill("[name=password]", PASSWORD)
    tap(gm, "main .primary")
    tap(gm, "text=New campaign")
    gm.fill("[name=name]", "Night Ward")
    tap(gm, "text=Make the campaign")
    link = gm.locator("#inviting .copy input").input_value()

    player.goto(link)
    player.fill("[name=name]", "Игрок")
    tap(player, "main .primary")
    player.check("[name='start.primary'][value=grace]")
    player.fill("[name=name]", "Моль")
    for field, text in {"concept": "Курьер", "talent": "Крыши", "flaw": "Любопытство"}.items():
        player.fill(f"[name='start.{field}']", text)
    snap(player, "ghouls-creation")
    tap(player, "main .primary")
    expect(player.locator("#live[data-ui-live] h1")).to_have_text("Моль")

    expect(gm.locator("#party")).to_contain_text("Моль")
    expect(gm.locator("#inviting.spent .qr")).to_be_visible()  # The next friend may be scanning it.
    gm.reload()
    expect(gm.locator("#inviting")).to_be_hidden()
    snap(gm, "ghouls-campaign")
    tap(gm, "text=Open the session")
    expect(gm.locator("#live[data-ui-live] .card .hunger-6")).to_be_visible()
    gm.evaluate("window.sameVisit = true")

    tap(player, "#roll-grace")
    tap(player, ".tray .chip:has-text('Крыши')")
    tap(player, "#use-hungry")
    odds = player.locator("#tray-check .odds")
    expect(odds).to_contain_text("5d6")
    expect(odds.locator("li.success")).to_contain_text("211/243")
    expect(odds).to_contain_text("Риск безумия: 0%")
    snap(player, "ghouls-tray")
    tap(player, "#tray-check summary")
    player.fill("#tray-check [name=faces]", "6 2 3 1 4 1")
    player.locator("#tray-check .primary").dblclick()
    expect(player.locator("#result .headline")).to_contain_text("Успех")
    expect(gm.locator(".card .hunger-4")).to_be_visible()
    expect(gm.locator("#log .headline")).to_have_count(1)
    snap(player, "ghouls-result")

    for wounds in range(1, 5):
        tap(gm, ".taps >> text=Wound")
        expect(gm.locator(".card .mark.taken")).to_have_count(wounds)
    expect(gm.locator(".card")).to_have_class(re.compile("alarm"))
    expect(player.locator("#out")).to_be_visible()
    snap(gm, "ghouls-dashboard")
    tap(gm, ".taps >> text=Heal")
    expect(player.locator("#out")).to_have_count(0)
    expect(player.locator("#wounds .mark.taken")).to_have_count(3)

    assert gm.evaluate("window.sameVisit")
    tap(gm, "text=End the session")
    expect(gm.locator("#turning-points")).to_contain_text("Out of the story")
    expect(player.locator("#log")).to_contain_text("Сессия завершена")
    tap(player, "#last-recap")
    expect(player.locator("#came figcaption")).to_contain_text(["d6 → d4", "0 → 3"])
