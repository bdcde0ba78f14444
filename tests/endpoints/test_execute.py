"""Calling operations as a chat bot would, with no HTTP request anywhere."""

from io import BytesIO

import pytest

from accounts.models import Token
from config.urls import OPERATIONS
from endpoints.execute import execute
from endpoints.forms import FormFields
from endpoints.limits import WRITES
from endpoints.operations import Actor
from rules.refusals import Refusal
from tests.characters.pictures import picture
from tests.sessions.wiki.writing import id_of, upload, write

NAMED = {operation.name: operation for operation in OPERATIONS}


@pytest.fixture
def roll(table):
    def call(actor, key=None, input=None):
        input = {"expression": "d6"} if input is None else input
        return execute(actor, NAMED["roll_at_table"], input, key, ids={"campaign_id": table.id})

    return call


def code_of(call, *arguments, **more):
    with pytest.raises(Refusal) as refusal:
        call(*arguments, **more)
    return refusal.value.code


def test_it_validates_json_and_text_and_knows_who_asks(table, roll):
    player = Actor(table.player.user)
    assert code_of(roll, player, input={"expression": "d6", "faces": "4"}) == "invalid"
    typed = roll(player, input=FormFields(expression=["d6"], faces=["4"]))
    assert typed.event.dice[0].face == 4
    assert table.gm.events(table.id)[-1]["actor"] == table.player.id
    assert code_of(roll, Actor(None)) == "not_logged_in"
    assert code_of(roll, Actor(table.stranger.user)) == "not_found"


def test_a_key_rolls_once(table, roll):
    player, logged = Actor(table.player.user), len(table.gm.events(table.id))
    assert roll(player, "update 7") == roll(player, "update 7")
    assert len(table.gm.events(table.id)) == logged + 1
    assert code_of(roll, player, "update 7", {"expression": "d8"}) == "key_reused"


def test_a_tokens_limits_hold(table, roll):
    user = table.player.user
    assert code_of(roll, Actor(user, Token(user=user, read_only=True))) == "token_scope"
    assert code_of(roll, Actor(user, Token(user=user, campaign="another"))) == "not_found"
    assert roll(Actor(user, Token(user=user, campaign=table.id))).event.dice


def test_the_rate_limit_is_shared_with_the_api(table, roll):
    for _write in range(WRITES.count - 1):
        WRITES.spend(table.player.id)
    roll(Actor(table.player.user))
    assert code_of(roll, Actor(table.player.user)) == "too_fast"
    table.player.post(table.path("rolls/"), 429, expression="d6")


def test_it_takes_a_file(table, moth):
    call = [Actor(table.player.user), NAMED["set_portrait"], {}]
    assert code_of(execute, *call, ids={"character_id": moth}) == "no_file"
    assert execute(*call, ids={"character_id": moth}, file=BytesIO(picture())).portrait


def test_every_read_but_a_stream_answers_and_links_to_the_public_address(table, moth, settings):
    settings.PUBLIC_URL = "https://shirma.example.org"
    gm = Actor(table.gm.user)
    table.player.call("PUT", f"characters/{moth}/portrait/", picture())
    table.gm.call("PUT", table.path("cover/picture/"), picture())
    known = {"campaign_id": table.id, "character_id": moth, "session_id": table.open_session(moth)}
    known |= {"event_id": table.gm.events(table.id)[-1]["id"], "code": table.invite}
    plan = table.gm.post(table.path("plans/"), title="Hunt", at="2999-01-01T00:00:00Z")
    known |= {"system": table.system, "plan_id": plan["id"]}
    page = write(table.gm, table)
    known |= {"page_id": id_of(page), "picture_id": upload(table.gm, page)["id"]}
    table.gm.patch(table.path(""), proofs=True)
    own = {
        "get_proof": table.gm.post(table.path("rolls/"), expression="d6")["event"]["id"],
        "list_wordings": table.gm.post(table.path("notes/"), text="Hello")["event"]["id"],
    }
    answers = {
        name: execute(gm, operation, {}, ids={id: own.get(name, known[id]) for id in operation.ids})
        for name, operation in NAMED.items()
        if operation.method == "GET" and not name.startswith("stream_")
    }
    assert answers["copy_event"].url == f"{settings.PUBLIC_URL}/events/{known['event_id']}/"
    assert not answers["list_invites"].results[0].links[0].local
