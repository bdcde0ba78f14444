import pytest

from endpoints.models import Receipt
from sessions.chat.models import Bookmark, Destination, Line
from sessions.models import Event, GameSession
from tests.sessions.chat.chatting import Chat, deliver, deliver_all, roll
from tests.sessions.chat.mocks import GROUP, SECRET, TOKEN, WEBHOOK

pytestmark = pytest.mark.usefixtures("chats", "clock")


@pytest.mark.parametrize(
    ("pasted", "thread"),
    [
        (f"  {WEBHOOK}/\r\n", ""),
        (f"<{WEBHOOK}>", ""),
        (f"\ufeff«{WEBHOOK}»\u200b", ""),
        (f"Вот вебхук: {WEBHOOK}.", ""),
        (WEBHOOK.removeprefix("https://"), ""),
        (WEBHOOK.replace("https://discord.com", "Http://DiscordApp.com"), ""),
        (WEBHOOK.replace("discord.com/api", "canary.discord.com/api/v9"), ""),
        (f"{WEBHOOK}/slack", ""),
        (f"{WEBHOOK}?wait=false&thread_id=1234567890123456789", "&thread_id=1234567890123456789"),
    ],
)
def test_a_webhook_works_as_it_is_pasted(table, chats, pasted, thread):
    Chat(table, webhook=pasted).press("test")
    deliver()
    assert chats.posts[0].path == f"/api/v10/webhooks/1001/{SECRET}?wait=true{thread}"


@pytest.mark.parametrize(
    "token",
    [
        f" bot{TOKEN}\n",
        f"https://api.telegram.org/bot{TOKEN}/getUpdates",
        f'BOT_TOKEN="{TOKEN}"',
        f"Done! It is at t.me/dice_bot.\nUse this token for the HTTP API:\n{TOKEN}\nKeep",
    ],
)
def test_a_bot_token_works_as_it_is_pasted(table, chats, token):
    Chat(table, "telegram", token=token).press("test")
    deliver()
    assert chats.posts[0].path == f"/bot{TOKEN}/sendMessage"


@pytest.mark.parametrize(
    ("pasted", "chat", "topic"),
    [
        (GROUP, GROUP, None),
        (str(-(2**63) + 1), -(2**63) + 1, None),
        ("Chat ID: −1009876543210 ", GROUP, None),
        ("– 1009876543210", GROUP, None),
        ("5550001234", 5550001234, None),
        ("@night_ward", "@night_ward", None),
        ("t.me/night_ward", "@night_ward", None),
        ("https://t.me/night_ward/7/120", "@night_ward", 7),
        ("https://t.me/c/9876543210/120?single", GROUP, None),
        ("https://t.me/c/9876543210/7/120", GROUP, 7),
        ("https://t.me/c/9876543210/120?thread=7", GROUP, 7),
        ("https://t.me/night_ward/120?single&thread=7", "@night_ward", 7),
        ("https://t.me/c/9876543210/120?thread=1", GROUP, None),
        ("https://t.me/c/9876543210/1/120", GROUP, None),
        ("https://web.telegram.org/a/#-1009876543210_7", GROUP, 7),
        ("https://web.telegram.org/a/#-4012345678", -4012345678, None),
    ],
)
def test_a_telegram_chat_works_as_it_is_pasted(table, chats, pasted, chat, topic):
    Chat(table, "telegram", chat=pasted).press("test")
    deliver()
    body = chats.posts[0].body
    assert (body["chat_id"], body.get("message_thread_id")) == (chat, topic)


def test_what_is_not_an_address_in_the_service_is_refused_at_its_field(table):
    wrong = {
        "webhook": [
            WEBHOOK.replace("discord.com", "example.test"),
            WEBHOOK.replace("discord.com", "discord.com.example.test"),
            WEBHOOK.replace("discord.com", "discord.com@example.test"),
            WEBHOOK.replace("discord.com", "discord.com:8443"),
            f"https://example.test/{WEBHOOK}",
            f"{WEBHOOK}/../../other",
            f"{WEBHOOK}?thread_id=general",
            WEBHOOK[:-25],
            "https://discord.com/channels/1/2",
            TOKEN,
            " ",
        ],
        "token": [SECRET, TOKEN[:15], WEBHOOK, f"https://example.test/bot{TOKEN}/sendMessage"],
        "chat": ["https://t.me/+AbCdEf", "t.me/joinchat/123", "Night Ward", "1 2", 2**63, TOKEN],
    }
    for field, values in wrong.items():
        service = "discord" if field == "webhook" else "telegram"
        usual = {} if field == "webhook" else {"token": TOKEN, "chat": GROUP}
        for value in values:
            error = table.gm.post(f"campaigns/{table.id}/{service}/", 400, **usual | {field: value})
            assert list(error["errors"]) == [field]
            assert SECRET not in str(error)
    assert not Destination.objects.exists()


def test_only_the_gm_sees_or_changes_the_chats(table):
    chat = Chat(table)
    for person, status in [(table.player, 403), (table.stranger, 404)]:
        person.get(f"campaigns/{table.id}/chats/", status)
        person.page(f"/campaigns/{table.id}/chat/", status)
        person.post(f"campaigns/{table.id}/discord/", status, webhook=WEBHOOK)
        person.post(f"campaigns/{table.id}/telegram/", status, token=TOKEN, chat=GROUP)
        person.post(f"{chat.path}test/", status)
        person.post(f"{chat.path}retry/", status)
        person.delete(f"{chat.path}outbox/", status)
        person.delete(chat.path, status)
    assert "/chat/" not in table.player.page(f"/campaigns/{table.id}/settings/")


def test_a_gm_who_plays_in_a_session_cannot_change_its_chat(table):
    rival = table.co_gm("rival")
    session = table.open_session(table.character(rival))
    chat = Chat(table, session=session)
    rival.post(table.path("discord/"), 403, webhook=WEBHOOK, session=session)
    rival.delete(chat.path, 403)
    assert "Disconnect" not in rival.page(f"/campaigns/{table.id}/chat/")
    assert "Disconnect" in table.gm.page(f"/campaigns/{table.id}/chat/")


def test_another_campaigns_chat_and_session_are_out_of_reach(table, moth):
    chat, session = Chat(table), table.open_session(moth)
    other = table.stranger.post("campaigns/", name="Day", system="ghouls")["id"]
    table.stranger.delete(f"campaigns/{other}/chats/{chat.id}/", 404)
    error = table.stranger.post(
        f"campaigns/{other}/discord/", 400, webhook=WEBHOOK, session=session
    )
    assert error["code"] == "unknown_session"


def test_the_secret_is_never_shown_logged_or_stored_elsewhere(table, chats, caplog):
    caplog.set_level("DEBUG")
    path, key = f"campaigns/{table.id}/", {"Idempotency-Key": "once"}
    answers = [table.gm.send("POST", f"{path}discord/", {"webhook": WEBHOOK}, key).json()]
    answers.append(Chat(table, "telegram").press("test"))
    chats.standing = 400, {"message": f"No {WEBHOOK}", "description": f"No\0 {TOKEN}"}, {}
    roll(table, "jump")
    assert deliver() == 2
    listed = table.gm.get(f"{path}chats/")["results"]
    assert {each["trouble"]["said"][-6:] for each in listed} == {"1001/…", "2002:…"}
    pages = [table.gm.page(f"/{path}{page}") for page in ("", "chat/", "log/")]
    stored = [
        *Event.objects.values(),
        *Receipt.objects.values(),
        Destination.objects.first().address,
    ]
    assert SECRET[:8] not in str([answers, listed, pages, stored, caplog.text])


def test_rolls_made_before_connecting_or_while_disconnected_are_not_sent(table, chats):
    roll(table, "before")
    table.gm.delete(Chat(table).path, 204)
    roll(table, "between")
    Chat(table)
    roll(table, "first")
    Chat(table, "telegram")
    roll(table, "second")
    deliver_all()
    assert [line[-8:] for line in chats.lines("webhooks")] == [" «first»", "«second»"]
    assert [line[-8:] for line in chats.lines("/bot")] == ["«second»"]


def test_a_deleted_session_takes_its_chat_with_it(table):
    session = GameSession.objects.create(campaign_id=table.id, title="Empty")
    Chat(table, session=session.id).press("test")
    session.delete()
    assert not Destination.objects.exists()
    assert not Line.objects.exists()


def test_a_deleted_campaign_leaves_nothing_of_its_chats(table):
    Chat(table).press("test")
    table.gm.delete(f"campaigns/{table.id}/")
    assert [model.objects.count() for model in (Bookmark, Destination, Line)] == [0, 0, 0]
