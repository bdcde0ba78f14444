"""Secrets of every kind are planted, and every way out is searched for them."""

import json

import pytest

from tests.people import Table
from tests.replay import replayed
from tests.sessions.chat.chatting import Chat, outgoing
from tests.sessions.chat.mocks import SECRET as CHAT_SECRET
from tests.sessions.spectators.test_spectators import Spectator
from tests.sessions.ways_out import everything
from tests.sessions.wiki.writing import id_of, upload, write

# A total that only the blind roll has, and that no id or token can spell.
BLIND_TOTAL = "987654321"
LONG = [pytest.mark.slow, pytest.mark.once]


class Plot:
    """A session with a secret of each kind. The rival is a GM who plays a character in it."""

    def __init__(self):
        table = self.table = Table()
        gm, player = table.gm, table.player
        Chat(table), Chat(table, "telegram", chat="@night_ward", commands=True)
        self.rival, self.partner = table.co_gm("rival"), table.co_gm("partner")
        self.moth = table.character(player, qualities=[{"id": "q", "name": "SHEET-SECRET"}])
        self.anvil = table.character(table.fellow, "Anvil")
        self.heron = table.character(self.rival, "Heron")
        self.session = table.open_session(self.moth, self.anvil, self.heron)
        gm.post(f"sessions/{self.session}/gms/", user=self.partner.id)

        player.patch(f"characters/{self.moth}/", notes="SHEET-SECRET")
        player.post(f"characters/{self.moth}/counters/", name="SHEET-SECRET")
        saved = {"action": "ghouls.check", "input": {"attribute": "grace"}}
        player.post(f"characters/{self.moth}/saved-rolls/", name="SHEET-SECRET", **saved)
        player.act(self.moth, "ghouls.wound", note="SHEET-SECRET")
        player.act(self.moth, "ghouls.check", attribute="grace", qualities=["q"])
        private = {"label": "PRIVATE-SECRET", "visibility": "private", "faces": [1, 2]}
        gm.undo(player.act(self.moth, "ghouls.check", attribute="might", **private))
        self.private = player.act(self.moth, "ghouls.check", attribute="might", **private)["event"]
        player.post(table.path("notes/"), text="PRIVATE-SECRET", visibility="private")
        asked = {"characters": [self.moth], "label": "PRIVATE-SECRET", "visibility": "private"}
        gm.post(table.path("requests/"), **asked)
        self.blind = player.post(
            f"characters/{self.moth}/rolls/", expression="d1 + 987654320", visibility="blind"
        )

        gm.post(table.path("rolls/"), expression="d6 GMS-SECRET", visibility="private")
        gm.patch(f"characters/{self.moth}/gm-notes/", text="AUTHOR-SECRET")
        gm.patch(f"sessions/{self.session}/gm-notes/", text="GMS-SECRET", shared=True)
        self.npcs = [self._hide("AUTHOR-SECRET", False), self._hide("GMS-SECRET", True)]
        gm.post(f"characters/{self.moth}/experience/", amount=5, reason="SHEET-SECRET")
        wish = {"action": "ghouls.add_quality", "input": {"name": "SHEET-SECRET"}}
        player.post(f"characters/{self.moth}/proposals/", note="SHEET-SECRET", **wish)
        game = {"title": "Next", "at": "2999-01-01T00:00:00Z", "notes": "AUTHOR-SECRET"}
        self.plan = gm.post(table.path("plans/"), **game)["id"]
        self.partner.patch(f"plans/{self.plan}/gm-notes/", text="GMS-SECRET", shared=True)
        for owner, character in [(player, self.moth), (self.rival, self.heron)]:
            owner.post(f"plans/{self.plan}/sign-ups/", character=character)
        self._write_and_whisper()
        gm.post(table.path("turns/"))
        for _turn in range(4):
            gm.post(table.path("turns/next/"))
        gm.post(f"sessions/{self.session}/pause/")
        gm.post(f"sessions/{self.session}/resume/")

    def _write_and_whisper(self):
        table, gm, player = self.table, self.table.gm, self.table.player
        plot = write(gm, table, "GMS-SECRET", text="GMS-SECRET [[Moth]] [[Café]]")
        letter = write(gm, table, "PRIVATE-SECRET", text="PRIVATE-SECRET [[Café]]")
        linking = "A [[GMS-SECRET|man]], a [[PRIVATE-SECRET|letter]]"
        cafe = write(gm, table, text="GMS-SECRET", gm_text="AUTHOR-SECRET [[Heron]]")
        gm.patch(cafe, text=linking, readers="table")
        self.partner.patch(cafe, gm_text="GMS-SECRET", gm_text_shared=True)
        self.picture = upload(gm, plot)["id"]
        self.pages = [plot, letter, cafe]
        for page in self.pages:
            gm.call("PUT", f"{page}pins/{self.session}/")
        gm.post(f"{letter}show/", readers=[player.id])
        called = {"to": [player.id], "waits_for": [player.id]}
        whisper = gm.post(table.path("notes/"), text="PRIVATE-SECRET", **called)["event"]
        gm.patch(f"notes/{whisper['id']}/", text="PRIVATE-SECRET again")
        carried = [self.private["id"], self.blind["event"]["id"]]
        player.post(table.path("notes/"), text="Aloud", character=self.moth, rolls=carried)
        gm.patch(table.path(""), proofs=True)
        self.spectator = Spectator(gm, table.id, tracks=True)

    def _hide(self, name, shared):
        gm, path = self.table.gm, self.table.path
        npc = gm.post(path("npcs/"), name=name)["id"]
        gm.patch(f"characters/{npc}/", description=name, described=True)
        gm.post(f"characters/{npc}/share/", shared=shared)
        gm.act(npc, "ghouls.check", attribute="might", label=name, faces=[1, 1])
        gm.undo(gm.act(npc, "ghouls.wound", note=name))
        clock = gm.post(path("clocks/"), name=name, hidden=True)["id"]
        gm.post(path(f"clocks/{clock}/share/"), shared=shared)
        gm.post(path(f"clocks/{clock}/tick/"))
        return npc

    def ways_out(self, person):
        events = self.table.gm.events(self.table.id)
        ids = {
            "campaign_id": [self.table.id],
            "session_id": [self.session],
            "character_id": [self.moth, self.heron, *self.npcs],
            "event_id": [event["id"] for event in events if event["seq"] > 7],
            "plan_id": [self.plan],
            "page_id": list(map(id_of, self.pages)),
            "picture_id": [self.picture],
            "code": [self.table.invite, self.spectator.token],
            "system": [self.table.system],
        }
        return everything(person, ids)


SECRETS = [
    "SHEET-SECRET",
    "PRIVATE-SECRET",
    BLIND_TOTAL,
    "GMS-SECRET",
    "AUTHOR-SECRET",
    CHAT_SECRET,
]


@replayed
def plotted():
    return Plot()


@pytest.fixture
def plot(db):
    return plotted()


def leaks(plot, person):
    found = {}
    for address, text in plot.ways_out(person).items():
        for secret in SECRETS:
            if secret in text:
                found.setdefault(secret, address)
    return found


@pytest.mark.parametrize(
    ("who", "known"),
    [
        pytest.param("gm", 5, marks=pytest.mark.once),
        pytest.param("partner", 4, marks=LONG),
        pytest.param("player", 2, marks=pytest.mark.once),
        ("fellow", 0),
        pytest.param("stranger", 0, marks=LONG),
        pytest.param("spectator", 0, marks=LONG),
    ],
)
def test_each_viewer_finds_exactly_their_own_secrets(plot, who, known):
    found = leaks(plot, getattr(plot, who, None) or getattr(plot.table, who))
    assert set(found) == set(SECRETS[:known]), found


def test_the_chats_get_the_public_roll_and_no_secret(plot):
    lines = outgoing()
    assert [line.split()[1] for line in lines] == ["Moth:", "Moth:"]
    assert [secret for secret in SECRETS if secret in str(lines)] == []


@pytest.mark.slow
@pytest.mark.either
def test_a_gm_who_plays_in_the_session_finds_none(plot):
    assert leaks(plot, plot.rival) == {}


@pytest.mark.slow
@pytest.mark.once
def test_an_ended_session_keeps_its_secrets_from_a_gm_who_played_in_it(plot):
    for page in plot.pages:  # A GM reads every page once its game is over.
        plot.table.gm.call("DELETE", page, {"for_good": True})
    plot.table.gm.post(f"sessions/{plot.session}/end/")
    # Outside a session they are a GM again, and read sheets and what is shared with GMs.
    assert set(leaks(plot, plot.rival)) <= {"SHEET-SECRET", "GMS-SECRET"}
    assert "GMS-SECRET" not in json.dumps(plot.rival.events(plot.table.id))


def test_replies_to_a_blind_roll_hold_no_outcome(plot):
    assert (plot.blind["event"]["dice"], plot.blind["event"]["result"]) == (None, None)
    reply = plot.table.player.browser().post(
        f"/do/roll_as_character/{plot.moth}/",
        {"expression": "d1 + 987654320", "visibility": "blind"},
    )
    assert "only the GM sees" in reply.text
    assert BLIND_TOTAL not in reply.text


def test_search_finds_nothing_by_a_word_that_is_hidden(plot):
    def found(person, word):
        return person.get(plot.table.path(f"events/?q={word}&kind=roll"))["results"]

    for word in ["sheet-secret", "987654320"]:
        assert found(plot.table.gm, word)
        assert not found(plot.table.fellow, word)
    assert not found(plot.table.player, "987654320")


def test_a_blind_roll_shows_its_owner_the_cost_alone(table, moth):
    blind = {"attribute": "grace", "hungry": True, "visibility": "blind"}
    table.gm.act(moth, "ghouls.check", faces=[6, 6, 6, 1], **blind)
    seen = table.player.events(table.id)[-1]
    assert (seen["visibility"], seen["dice"], seen["result"]) == ("blind", None, None)
    assert [(c["field"], c["after"]) for c in seen["changes"]] == [("hunger_die", 4)]
    assert table.fellow.events(table.id)[-1]["seq"] < seen["seq"]


def test_a_player_never_hand_rolls_a_blind_roll(table, moth):
    asked = {"attribute": "grace", "visibility": "blind", "faces": [6, 6]}
    assert table.player.act(moth, "ghouls.check", 403, **asked)["code"] == "blind_by_hand"


def test_the_gm_reveals_a_roll_by_a_new_event(plot):
    table, path = plot.table, f"events/{plot.private['id']}/"
    table.fellow.get(path, 404)
    table.player.post(f"{path}reveal/", 403)
    revealing = table.gm.post(f"{path}reveal/", 201)["event"]
    told = table.fellow.events(table.id)[-1]
    assert (told["id"], told["about"]["result"]["outcome"]) == (revealing["id"], "catastrophe")
    assert table.fellow.get(path)["result"]["terms"] == []
    assert table.gm.post(f"{path}reveal/", 409)["code"] == "not_secret"


def test_the_search_fails_on_a_route_whose_id_it_does_not_know(table):
    with pytest.raises(AssertionError, match="session_id"):
        everything(table.gm, {"campaign_id": [table.id]})
