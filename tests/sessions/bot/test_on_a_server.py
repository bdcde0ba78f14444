"""The bot inside `shirma serve`, against the stand-in for Telegram."""

import signal

import pytest

from tests.axe import violations
from tests.browsing import PHONE, snap, tap, visit
from tests.expecting import expect
from tests.sessions.bot.group import VISITOR
from tests.sessions.bot.telegram import USERNAME, joined, key_of, message, press, refusal, user
from tests.sessions.chat.chatting import Chat
from tests.sessions.chat.mocks import GROUP, TOKEN, eventually

pytestmark = pytest.mark.slow
ANNA = user(11)
OTHER = -1001111111111


def checks(table):
    [bot] = table.gm.get(table.path("telegram/bots/"))["results"]
    return {check["step"]: check["state"] for check in bot["checks"]} | {"id": bot["id"]}


def test_a_module_is_played_through_the_bot_across_a_kill(screens, server, live_table, chats):
    table = live_table("wod")
    sheet = {"line": "mage", "willpower": {"rating": 3}, "attributes": {"dexterity": 1}}
    mage = table.character(table.player, "Mira", **sheet)

    chats.privacy = True
    gm = screens.logged_in(f"gm{table.suffix}")
    visit(gm, f"/campaigns/{table.id}/chat/")
    gm.click("#add-bot summary")
    gm.fill("#set-up-bot [name=token]", f"Use this token: {TOKEN}")
    gm.click("#set-up-bot button")
    expect(gm.locator(".bot")).to_contain_text("Privacy mode is on")
    assert violations(gm) == ""
    snap(gm, "bot-privacy")
    chats.push(joined(ANNA, "administrator"))
    expect(gm.locator(".bot .checks .passed")).to_have_count(5)
    snap(gm, "bot-set-up")
    gm.get_by_role("button", name="Play in this chat").click()
    expect(gm.locator(".destination")).to_contain_text(str(GROUP))

    phone = screens.logged_in(f"player{table.suffix}", PHONE)
    visit(phone, f"/characters/{mage}/")
    phone.get_by_role("button", name="On another device").click()
    start = phone.locator("#link-code input").input_value()
    snap(phone, "bot-link")
    assert "Linked" in chats.ask(message(ANNA, start, ANNA["id"]), ANNA["id"])["text"]
    expect(phone.locator("#telegram-link")).to_contain_text(f"through @{USERNAME}")

    session = table.open_session(mage, kind="module")
    visit(gm, f"/campaigns/{table.id}/dashboard/")
    willpower = gm.locator(f"#card-{mage} .will strong").first

    def said(text, chat=GROUP):
        return eventually(lambda: [b for b in chats.said(chat) if text in b["text"]])[-1]

    chats.push(message(ANNA, "/module"), message(VISITOR, "/r 5 7 a visitor's throw"))
    said("a visitor's throw")
    table.gm.send("POST", f"characters/{mage}/actions/wod.award/", {"points": 3})
    expect(willpower).to_have_text("3")
    asked = chats.ask(message(ANNA, "/wp ловк+скрыт 7 sneaking"), ANNA["id"])
    chats.push(press(ANNA, key_of(asked, "Automatic"), ANNA["id"]))
    said("sneaking")
    expect(willpower).to_have_text("2")

    # The kill comes as the answer arrives, before Telegram is told that the command has.
    command = message(ANNA, "/nobotch 3 6 the fatal one")
    chats.on_message = lambda body: "fatal" in body["text"] and server.process.kill()
    chats.push(command)
    said("the fatal one")
    server.stop(signal.SIGKILL)
    chats.on_message = lambda body: None
    chats.push(command, message(ANNA, "/r 2d6 while it was down"))
    server.start()
    said("while it was down")
    expect(willpower).to_have_text("1")

    table.gm.post(table.path("requests/"), input={"traits": ["wits"]}, label="Listen")
    chats.push(press(ANNA, key_of(said("Listen", ANNA["id"]), "Roll"), ANNA["id"]))
    said("«Listen»")
    chats.push(message(ANNA, "/spend resist"))
    chats.push(press(ANNA, key_of(said("last point", ANNA["id"]), "Go ahead"), ANNA["id"]))
    expect(gm.locator(f"#card-{mage}")).to_contain_text("The Storyteller has control")
    snap(gm, "bot-dashboard")

    table.gm.patch(f"sessions/{session}/", summary="We got **out**.")
    table.gm.post(f"sessions/{session}/end/")
    visit(gm, f"/sessions/{session}/")
    tap(gm, "#post-recap")
    assert "Last Willpower" not in said("We got out.")["text"]

    labels = [event["label"] for event in table.gm.events(table.id) if event["kind"] == "roll"]
    assert labels == ["", "sneaking", "the fatal one", "while it was down", "Listen"]
    for label in ("visitor", *labels[1:]):
        assert sum(label in line for line in chats.told() if "•" not in line) == 1, label
    eventually(lambda: len(chats.calls["answerCallbackQuery"]) == 3)
    assert {menu["language_code"] for menu in chats.calls["setMyCommands"]} == {"", "ru"}


@pytest.mark.parametrize("server", [2], indirect=True)
def test_a_flood_in_a_failing_chat_delays_no_other_and_each_is_answered_once(live_table, chats):
    """SQLite allows only one worker. On Postgres there are two."""
    noisy, quiet = live_table(), live_table()
    Chat(noisy, "telegram", commands=True)
    Chat(quiet, "telegram", commands=True, chat=OTHER)
    code = noisy.player.post(noisy.path("telegram/links/"))["code"]
    chats.ask(message(ANNA, f"/start {code}", ANNA["id"]), ANNA["id"])
    chats.failing[GROUP] = refusal(429, "Too Many Requests", retry_after=1)
    logged = []
    chats.on_message = lambda body: body["chat_id"] == OTHER and logged.append(rolled())

    def rolled():
        return noisy.gm.get(noisy.path("dashboard/"))["seq"]

    flood = [message(ANNA, f"/r d6 # n{number}") for number in range(250)]
    chats.push(*flood, message(VISITOR, "/r d6", OTHER))
    eventually(lambda: chats.told(OTHER))
    assert logged[0] < 250
    chats.failing.clear()
    eventually(lambda: len(chats.told()) >= 250)
    assert [line.partition("«")[2][:-1] for line in chats.told()] == [f"n{n}" for n in range(250)]
    assert len(chats.said()) < 20
    assert chats.conflicts == 0

    # After an idle week, Telegram's numbers start anywhere.
    eventually(lambda: "offset" not in chats.calls["getUpdates"][-1])
    assert chats.ask(message(VISITOR, "/r d6", OTHER) | {"update_id": 3}, OTHER)


@pytest.mark.once
def test_each_check_says_what_is_wrong(live_table, chats):
    table = live_table()
    Chat(table, "telegram")
    assert table.gm.get(table.path("telegram/bots/"))["results"] == []
    table.gm.post(table.path("telegram/bots/"), 202, token=f"2002:{'x' * 35}")
    eventually(lambda: checks(table)["token"] == "failed")
    chats.webhook = "https://example.org/hook"
    table.gm.post(table.path("telegram/bots/"), 202, token=TOKEN)
    eventually(lambda: checks(table)["webhook"] == "failed")
    path = table.path(f"telegram/bots/{checks(table)['id']}/")
    assert "deleteWebhook" not in chats.calls
    table.player.delete(f"{path}webhook/", 403)
    chats.rival = True
    table.gm.delete(f"{path}webhook/")
    eventually(lambda: checks(table)["poller"] == "failed")
    chats.rival = False
    table.gm.post(f"{path}check/", 202)
    eventually(lambda: checks(table)["poller"] == "passed")

    chats.push(message(ANNA, "hello", OTHER, message_thread_id=5, is_topic_message=True))
    [seen] = eventually(lambda: table.gm.get(table.path("telegram/bots/"))["results"][0]["chats"])
    made = table.gm.post(f"{path}chats/", 201, chat=seen["id"])
    assert (made["chat"], made["thread"], made["commands"]) == (str(OTHER), "5", True)
    chats.push(message(ANNA, "", OTHER, migrate_to_chat_id=GROUP))
    assert chats.ask(message(VISITOR, "/r d6"))
    table.gm.delete(path)
    assert table.gm.get(table.path("chats/"))["results"][0]["commands"] is False
