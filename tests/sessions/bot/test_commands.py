"""What is said in the chat, and what is logged, for each command."""

import time

import pytest

from rules.dice import FairDice
from rules.systems import SYSTEMS
from sessions.bot import commands
from sessions.bot.models import Link
from tests.people import Table
from tests.rules.test_rolls_by_name import SHEETS
from tests.sessions.bot import telegram
from tests.sessions.bot.group import VISITOR, Group
from tests.sessions.chat.chatting import outgoing

BY_NAME = {"wod": "/r лов+скр 7", "ghouls": "/r грация +крыши", "two_d6": "/r бластер 6"}


@pytest.fixture
def dice(monkeypatch):
    """Every die shows `dice.face`."""

    def draw(self, count, sides):
        return [min(draw.face, sides)] * count

    draw.face = 3
    monkeypatch.setattr(FairDice, "_faces", draw)
    return draw


def seated(system, opened=False, **sheet):
    table = Table(system)
    moth = table.character(table.player, **SHEETS[system] | sheet)
    table.player.patch(f"characters/{moth}/", open=opened)
    group = Group(table)
    group.link(table.player)
    return table, group, moth


def in_a_module(opened=False, rating=5, **sheet):
    table, group, moth = seated("wod", opened, willpower={"rating": rating}, **sheet)
    table.open_session(moth, kind="module")
    return table, group, moth


def points(table, moth):
    return table.gm.sheet(moth)["willpower"]["points"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_linked_player_rolls_by_name_once_and_is_answered_once(db, system):
    table, group, moth = seated(system)
    update = telegram.message(group.account(table.player), f"{BY_NAME[system]} jump")
    answers = group.hear(update)
    event = group.last()
    assert (event["characters"], event["label"]) == ([moth], "jump")
    assert event["action"] == SYSTEMS[system].key_of(SYSTEMS[system].check)
    assert answers.group == f"#{event['seq']} {table.fellow.events(table.id)[-1]['text']}"
    assert group.hear(update).messages == []
    assert group.last() == event
    assert outgoing() == []


@pytest.mark.parametrize(
    ("system", "text", "told"),
    [
        ("wod", "/w 5 7 прыжок", "«прыжок»"),
        ("wod", "/Р@Shirma_Dice_Bot 5", "Failure"),
        ("wod", "/h 1", "Hunger grows"),
        ("ghouls", "/roll 2d6+1", "Vera: 7"),
        ("ghouls", "/r 2d20 adv", "2d20kh1"),
        ("ghouls", "/w 5", "no such command"),
        ("two_d6", "/r бластер 6", "Play from Telegram"),
        ("wod", "/retry", "Play from Telegram"),
        ("wod", "/help", "/retry"),
    ],
)
def test_a_visitor_gets_plain_dice_and_nothing_is_logged(db, dice, system, text, told):
    table = Table(system)
    group, before = Group(table), table.gm.events(table.id)
    assert told in group.say(VISITOR, text).group
    assert table.gm.events(table.id) == before


@pytest.mark.parametrize(
    "more",
    [
        {"text": "/r@another_bot 2d6"},
        {"text": "/weather"},
        {"text": "2d6"},
        {"text": "/r 2d6", "kind": "edited_message"},
        {"text": "/r 2d6", "forward_origin": {"type": "hidden_user"}},
        {"text": "/r 2d6", "chat": -5},
        {"text": 5},
    ],
)
def test_what_is_not_its_own_is_passed_over(table, more):
    assert Group(table).say(VISITOR, **more).messages == []


def test_an_anonymous_admin_is_a_visitor_and_is_answered_in_the_topic(db):
    table, group, _moth = seated("ghouls")
    before, anonymous = group.last(), {"sender_chat": {"id": -1, "title": "Admins"}}
    topic = {"message_thread_id": 7, "is_topic_message": True}
    [answer] = group.say(table.player, "/r d6", **anonymous, **topic).messages
    assert (answer.text[:7], answer.thread) == ("Admins:", "7")
    assert group.last() == before


def test_old_commands_are_not_rolled_and_that_is_said_once(db):
    table, group, _moth = seated("ghouls")
    before, date = group.last(), int(time.time()) - 700
    said = [group.say(table.player, "/r d6", date=date + n).group for n in range(3)]
    assert ["10 minutes" in each for each in said] == [True, False, False]
    assert group.last() == before


def test_names_and_labels_stay_text(table):
    loud = telegram.user(5, "@everyone /ban")
    [answer] = Group(table).say(loud, "/r d6 # @admin <b>/start</b>").messages
    assert all(live not in answer.text for live in ("@everyone", "/ban", "@admin", "/start"))
    assert "<b>" in answer.text


def test_a_code_links_once_and_unlinking_or_leaving_undoes_it(table, moth):
    group = Group(table)
    code = group.code(table.player)
    assert "Linked" in group.whisper(table.player, f"/start {code}").to(group.dm(table.player))
    assert "has been used" in group.whisper(VISITOR, f"/start {code}").to(VISITOR["id"])
    [link] = table.player.get("me/telegram/")["results"]
    table.fellow.delete(f"me/telegram/{link['id']}/", 404)
    table.player.delete(f"me/telegram/{link['id']}/")
    assert "Moth" not in group.say(table.player, "/r d6").group
    group.link(table.player)
    assert "Moth" in group.say(table.player, "/r d6").group
    table.gm.delete(table.path(f"members/{table.player.id}/"))
    before = group.last()
    assert "Tg100" in group.say(table.player, "/r d6").group
    assert group.last() == before
    group.whisper(table.player, "/unlink")
    assert not Link.objects.exists()


def test_only_a_member_gets_a_code_and_only_for_their_own_character(table, moth):
    path = table.path("telegram/links/")
    assert table.player.post(path, 409)["code"] == "not_listening"
    Group(table)
    table.stranger.post(path, 404)
    table.fellow.post(path, 403, character=moth)
    made = table.player.post(path, 201, character=moth)
    assert made["url"] == f"https://t.me/{telegram.USERNAME}?start={made['code']}"
    assert table.player.submit("link_telegram", table.id)["HX-Redirect"].startswith("https://t.me/")


def test_a_pasted_bot_id_with_another_secret_reaches_nobody(table, moth):
    group = Group(table)
    group.link(table.player)
    other = table.stranger.post("campaigns/", name="Mine", system="ghouls")["id"]
    forged = {"token": f"2002:{'x' * 35}", "chat": telegram.GROUP, "commands": True}
    table.stranger.post(f"campaigns/{other}/telegram/", **forged)
    assert "Moth" in group.say(table.player, "/r d6").group
    [bot] = table.stranger.get(f"campaigns/{other}/telegram/bots/")["results"]
    assert (bot["username"], bot["chats"]) == (None, [])


def test_among_several_characters_the_player_is_asked_and_the_choice_stays(table, moth):
    wasp, group = table.character(table.player, "Wasp"), Group(table)
    group.link(table.player)
    asked = group.say(table.player, "/r grace")
    assert asked.labels == ["Moth", "Wasp"]
    assert "another player" in group.press(VISITOR, asked.key("Wasp")).toast
    group.press(table.player, asked.key("Wasp"))
    assert group.last()["characters"] == [wasp]
    assert "has been used" in group.press(table.player, asked.key("Moth")).toast
    assert "Wasp" in group.say(table.player, "/r d6").group
    group.say(table.player, "/char mo")
    assert "Moth" in group.say(table.player, "/r d6").group
    table.character(table.fellow, "Bee")
    assert "no character" in group.say(table.player, "/char bee").group


def test_a_hidden_character_is_never_named_in_the_group(table):
    table.gm.post(table.path("npcs/"), name="Gourmet", hidden=True)
    group = Group(table)
    group.link(table.gm)
    assert "gm: " in group.say(table.gm, "/r d6").group
    for text in ("/char", "/char gou", "/r might", "/r d6", "/me", "/wound"):
        answers = group.say(table.gm, text)
        assert "Gourmet" in answers.to(group.dm(table.gm)), text
        assert "direct message" in answers.group
        assert "Gourmet" not in answers.group
    assert not any("Gourmet" in line for line in outgoing())


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("/me", "Willpower: 5/5"),
        ("/r зат+знание", "Streetwise"),
        ("/r затемнения", "Затемнение"),
        ("/regain nature", "already full"),
        ("/spend resist", "4"),
        ("/wound lethal 2 a knife", "a knife"),
        ("/wound", "aggravated"),
    ],
)
@pytest.mark.parametrize("opened", [False, True])
def test_what_tells_of_a_closed_sheet_goes_by_direct_message(db, dice, text, secret, opened):
    table, group, _moth = in_a_module(opened)
    answers = group.say(table.player, text)
    assert secret in (answers.group if opened else answers.to(group.dm(table.player)))
    assert opened or answers.group == "Tg100: The answer is in a direct message from me."
    assert opened or not any(each.keys for each in answers.messages if not each.private)


@pytest.mark.parametrize(("text", "own"), [("/private d20 hush", True), ("/blind d20 hush", False)])
def test_a_secret_roll_goes_to_whoever_may_see_it(table, moth, dice, text, own):
    dice.face, group = 17, Group(table)
    for person in (table.gm, table.player, table.fellow):
        group.link(person)
    answers = group.say(table.player, text)
    assert "[17]" in answers.to(group.dm(table.gm))
    assert ("[17]" in answers.to(group.dm(table.player))) == own
    assert answers.to(group.dm(table.fellow)) == ""
    assert "hush" not in answers.group
    group.whisper(table.player, "/r d20")
    assert group.last()["visibility"] == "private"
    assert outgoing() == []


def test_a_typed_pool_can_be_retried_and_the_last_point_asks_first(db, dice):
    table, group, moth = in_a_module(rating=2)
    failed = group.say(table.player, "/r 4 7 the lock")
    again = group.press(table.player, failed.key("Retry"))
    assert (group.last()["result"]["difficulty"], points(table, moth)) == (8, 1)
    assert "has been used" in group.press(table.player, failed.key("Retry")).toast
    before = group.last()
    warned = group.press(table.player, again.key("Retry"))
    assert "last point" in warned.to(group.dm(table.player))
    assert (warned.group, group.last(), points(table, moth)) == ("", before, 1)
    group.press(table.player, warned.key("Go ahead"), group.dm(table.player))
    assert (group.last()["visibility"], points(table, moth)) == ("table", 0)
    assert len(outgoing()) == 2  # The starting throw, and the roll that was confirmed in private.
    assert "only the Storyteller" in group.say(table.player, "/r 4").to(group.dm(table.player))


def test_a_retry_button_is_for_its_own_roll(db, dice):
    table, group, moth = in_a_module()
    first = group.say(table.player, "/r 4 7")
    group.say(table.player, "/r 2 7")
    assert "another roll" in group.press(table.player, first.key("Retry")).toast
    assert points(table, moth) == 5


def test_a_mage_chooses_what_willpower_buys_and_regains_it(db, dice):
    table, group, moth = in_a_module(True, line="mage", weapons=[])
    asked = group.say(table.player, "/wp лов+скр 7")
    group.press(table.player, asked.key("Automatic"))
    assert (group.last()["result"]["willpower"], points(table, moth)) == ("auto_success", 4)
    ways = group.say(table.player, "/regain")
    assert "Nature" in ways.labels
    regained = group.press(table.player, ways.key("Nature"))
    assert points(table, moth) == 5
    group.press(table.player, regained.key("Undo"))
    assert points(table, moth) == 4


@pytest.mark.parametrize(
    ("system", "texts", "field", "wanted"),
    [
        (
            "ghouls",
            ["/wound mental fright", "/рана", "/heal"],
            "wounds",
            [{"kind": "mind", "note": "fright"}],
        ),
        ("ghouls", ["/feed впрок"], "hunger_die", 8),
        ("two_d6", ["/wound burnt hand"], "injuries", [{"name": "burnt hand"}]),
        ("wod", ["/wound 3 лет", "/heal 2"], "health", {"lethal": 1}),
        ("wod", ["/use 4", "/feed кровь 1"], "pools", [{"id": "blood", "points": 7}]),
    ],
)
def test_the_books(db, system, texts, field, wanted):
    table, group, moth = seated(system)
    for text in texts:
        group.say(table.player, text)
    found = table.gm.sheet(moth)[field]
    if isinstance(wanted, list):
        found, [wanted] = found[0], wanted
    assert found == wanted or wanted.items() <= found.items()


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_button_under_the_tracks_and_every_command_in_the_menu_is_answered(db, system):
    table, group, _moth = in_a_module(True) if system == "wod" else seated(system, True)
    tracks = group.say(table.player, "/me")
    assert tracks.labels
    for label in tracks.labels:
        answers = group.press(table.player, tracks.key(label))
        assert answers.group or answers.toast, label
    for name in commands.menu([SYSTEMS[system]]):
        assert name.isascii()
        assert group.say(table.player, f"/{name}").messages, name


def test_a_request_calls_its_player_once_and_is_answered_from_the_call(db):
    table, group, moth = seated("two_d6")
    dm, asked = group.dm(table.player), {"skill": "Бластер", "difficulty": 13}
    table.gm.post(table.path("requests/"), input=asked, label="Duel", hidden=True)
    called = group.calls()
    assert "Duel" in called.to(dm)
    assert "13" not in called.to(dm)
    assert group.calls().messages == []
    group.press(table.player, called.key("Roll"), dm)
    assert group.last()["result"]["difficulty"]["value"] == 13
    table.gm.post(table.path("requests/"), input={"difficulty": 7})
    called = group.calls()
    assert "/answer" in group.press(table.player, called.key("Roll"), dm).toast
    group.say(table.player, "/answer удача +1")
    assert table.player.get(f"characters/{moth}/requests/")["results"] == []
    group.whisper(table.player, "/mute")
    table.gm.post(table.path("requests/"), input=asked)
    assert group.calls().messages == []
    group.whisper(table.player, "/unmute")
    group.press(table.player, group.calls().key("Decline"), dm)
    assert group.last()["action"] == "request.declined"


def test_a_bot_calls_only_about_its_own_campaigns(table, moth):
    group = Group(table)
    group.link(table.player)
    other = table.stranger.post("campaigns/", name="Elsewhere", system="ghouls")
    table.player.post(f"invites/{other['invite_code']}/accept/")
    new = {"system": "ghouls", "name": "Bee", "campaign": other["id"], "sheet": {}}
    bee = table.player.post("characters/", **new)["id"]
    table.stranger.post(f"campaigns/{other['id']}/requests/", characters=[bee])
    assert table.player.get("me/inbox/")["results"]
    assert group.calls().messages == []


def ask(table, moth, trait, **more):
    asked = {"characters": [moth], "input": {"traits": [trait], "difficulty": 7}}
    return table.gm.post(table.path("requests/"), **asked, **more)["id"]


@pytest.mark.parametrize("visibility", ["private", "blind"])
def test_an_open_sheets_tracks_tell_the_group_of_no_secret_request_or_roll(db, dice, visibility):
    table, group, moth = in_a_module(opened=True)
    group.say(table.player, "/private 1 9")
    before = group.say(table.player, "/me")
    ask(table, moth, "perception", visibility=visibility, label="She lies")
    after = group.say(table.player, "/me")
    assert (after.group, after.labels) == (before.group, before.labels)
    assert not any("Retry" in label for label in after.labels)
    own = group.whisper(table.player, "/me")
    assert "She lies" in own.to(group.dm(table.player))
    assert any("Retry" in label for label in own.labels)
    assert "secret" in group.calls().to(group.dm(table.player))


@pytest.mark.parametrize("text", ["/private /wound lethal", "/blind /spend", "/private /me"])
def test_what_cannot_be_secret_is_refused_when_it_is_asked_to_be(db, text):
    table, group, _moth = in_a_module(opened=True)
    last = group.last()
    assert "Only a roll can be secret" in group.say(table.player, text).group
    assert group.last() == last


def test_an_answer_goes_to_the_request_that_it_names_and_never_to_another(db):
    table, group, moth = in_a_module()
    ask(table, moth, "perception", label="First")
    ask(table, moth, "strength", label="Second")
    last, dm = group.last(), group.dm(table.player)
    assert "not what is asked" in group.say(table.player, "/answer wits").to(dm)
    assert len(group.say(table.player, "/answer").labels) == 2
    assert group.last() == last
    group.say(table.player, "/answer strength")
    assert group.last()["label"] == "Second"
    assert "/answer" in group.say(table.player, "/r perception 7").to(dm)
    before = points(table, moth)
    group.say(table.player, "/answer /wp")
    assert (group.last()["label"], points(table, moth)) == ("First", before - 1)


def test_the_books_take_ordinary_russian_and_say_what_else_they_take(db):
    table, group, moth = in_a_module(opened=True)
    group.say(table.player, "/рана 2 летальных")
    assert group.last()["text"].count("lethal") == 1
    assert table.gm.sheet(moth)["health"]["lethal"] == 2
    assert "resist, power" in group.say(table.player, "/spend 2").group
    assert "#" in group.whisper(table.player, "5 7").to(group.dm(table.player))


def test_an_injury_is_healed_by_its_name(db):
    table, group, moth = seated("two_d6")
    for text in ("/wound ожог руки", "/wound перелом", "/heal ожог"):
        group.say(table.player, text)
    assert [injury["name"] for injury in table.gm.sheet(moth)["injuries"]] == ["перелом"]
