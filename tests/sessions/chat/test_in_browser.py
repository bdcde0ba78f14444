import pytest

from tests.axe import violations
from tests.browsing import LAPTOP, PHONE, snap, tap, visit
from tests.expecting import expect
from tests.sessions.chat.chatting import Chat, roll
from tests.sessions.chat.mocks import SECRET, TOKEN, WEBHOOK, eventually


def test_the_gm_connects_tests_and_mends_a_chat(screens, live_table, chats):
    table = live_table()
    table.open_session(table.character(table.player))
    gm = screens.logged_in(f"gm{table.suffix}")
    gm.goto(f"/campaigns/{table.id}/settings/")
    tap(gm, "#chats a")
    expect(gm.locator("#live[data-ui-live] h1")).to_have_text("Discord and Telegram")

    tap(gm, "#add-discord summary")
    gm.fill("[name=webhook]", "https://discord.com/channels/1/2")
    tap(gm, "#discord .primary")
    expect(gm.locator("#discord .error")).to_contain_text("Paste the whole webhook URL")
    gm.fill("[name=webhook]", WEBHOOK)
    tap(gm, "#discord .primary")
    card = gm.locator(".destination")
    expect(card).to_contain_text("Not tested")
    expect(gm.locator("[name=webhook]")).to_have_value("")
    tap(gm, "button >> text=Send a test")
    expect(card).to_contain_text("Working")
    assert chats.has("A test from Shirma")

    tap(gm, "#add-telegram summary")
    gm.fill("#telegram [name=token]", TOKEN)
    gm.fill("[name=chat]", "https://t.me/c/9876543210/5")
    gm.select_option("#telegram [name=session]", label="Session: Evening")
    chats.answer_once(404, {"message": "Unknown Webhook"})
    roll(table, "lost")
    expect(card).to_contain_text("Stopped")
    expect(card).to_contain_text("404 Unknown Webhook")
    tap(gm, "button >> text=Try again")
    expect(card).to_contain_text("Working")
    assert chats.has("lost")

    # The half-filled form has come through all those updates.
    tap(gm, "#telegram .primary")
    expect(card.last).to_contain_text("Session: Evening")
    gm.check("#chat-language [value=ru]")
    expect(gm.locator("#chat-language[data-ui-saved]")).to_be_attached()
    roll(table, "found", faces=[3])
    eventually(lambda: chats.has("«found»", "/bot"))
    assert "real dice" not in chats.lines()[-1]
    assert SECRET not in gm.content()
    tap(gm, "button >> text=Disconnect")
    expect(card).to_have_count(1)


@pytest.mark.parametrize(
    ("device", "locale", "scheme"), [(PHONE, "ru", "dark"), (LAPTOP, "en", "light")]
)
def test_the_page_fits_and_is_accessible(screens, live_table, chats, device, locale, scheme):
    table = live_table()
    session = table.open_session(table.character(table.player))
    broken = Chat(table, webhook=f"{WEBHOOK}?thread_id=1234567890123456789")
    chats.answer_once(404, {"message": "Unknown Webhook"})
    broken.press("test")
    eventually(lambda: broken.shown()["trouble"])
    Chat(table, "telegram", session=session).press("test")
    gm = screens.logged_in(f"gm{table.suffix}", device, locale=locale, color_scheme=scheme)
    visit(gm, f"/campaigns/{table.id}/chat/")
    expect(gm.locator(".badge.good")).to_be_visible()
    snap(gm, f"chat-{locale}")
    tap(gm, "#add-discord summary")
    tap(gm, "#add-telegram summary")
    gm.locator("#chat-language").scroll_into_view_if_needed()
    snap(gm, f"chat-forms-{locale}")
    assert not (report := violations(gm)), report
    gm.set_viewport_size({"width": 360, "height": 740})
    assert gm.evaluate("document.documentElement.scrollWidth") == 360
