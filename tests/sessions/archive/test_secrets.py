"""Each secret is planted, found in its keeper's files, and looked for in everybody else's."""

import pytest

from sessions.models import Event
from tests.characters.pictures import picture
from tests.sessions.archive.files import download, export, import_campaign, rows_in, unzipped
from tests.sessions.archive.played import open_every_page
from tests.sessions.chat.chatting import Chat
from tests.sessions.chat.mocks import TOKEN, WEBHOOK, Chats


def archive_of(person, played):
    files = unzipped(export(person, played.id))
    return "".join([*files, *(content.decode(errors="replace") for content in files.values())])


def log_of(person, played):
    return download(person, f"{played.at}events/csv/").decode()


def still_imports(played):
    made = import_campaign(played.stranger, export(played.gm, played.id))
    open_every_page(played.stranger, made["id"])


def test_only_a_gm_exports_a_campaign(table):
    table.player.get(f"campaigns/{table.id}/export/", expect=403)
    for way in ("export", "events/csv"):
        table.stranger.get(f"campaigns/{table.id}/{way}/", expect=404)


def test_no_way_in_and_no_chat_secret_is_exported(one_played, settings):
    gm = one_played.gm
    with Chats() as mock:
        settings.CHAT_ORIGIN = mock.origin
        for service in ("discord", "telegram"):
            Chat(one_played, service)
        text = archive_of(gm, one_played) + log_of(gm, one_played)
    webhook = WEBHOOK.rpartition("/")[2]
    for secret in (gm.token, gm.get(one_played.at)["invite_code"], "md5$", TOKEN, webhook):
        assert secret not in text


@pytest.mark.sweep
def test_another_gms_secrets_stay_out_until_shared(played):
    other, at = played.other, played.at
    played.gm.post(f"sessions/{played.session}/gms/", user=other.id)
    npc = other.post(f"{at}npcs/", name="SECRET-NPC", session=played.session)["id"]
    other.call("PUT", f"characters/{npc}/portrait/", picture())
    other.post(f"characters/{npc}/rolls/", expression="d6 SECRET-ROLL")
    other.patch(f"characters/{npc}/gm-notes/", text="SECRET-PLAN", shared=True)
    other.patch(f"sessions/{played.session}/gm-notes/", text="SECRET-NOTE")
    clock = other.post(f"{at}clocks/", name="SECRET-CLOCK", hidden=True)["id"]
    played.ask([npc, played.hero], by=other)
    turns = other.post(f"{at}turns/", session=played.session, characters=[npc, played.hero])
    entry = next(entry["id"] for entry in turns["entries"] if entry["character"] == npc)
    for _turn in range(2):
        played.gm.post(f"{at}turns/next/")
    secrets = [npc, clock, entry, "SECRET-NPC", "SECRET-ROLL", "SECRET-PLAN", "SECRET-CLOCK"]

    own, text = archive_of(other, played), archive_of(played.gm, played) + log_of(played.gm, played)
    for secret in [*secrets, "SECRET-NOTE"]:
        assert secret in own
        assert secret not in text
    still_imports(played)

    other.post(f"characters/{npc}/share/")
    other.post(f"{at}clocks/{clock}/share/")
    text = archive_of(played.gm, played)
    assert [secret for secret in secrets if secret not in text] == []
    assert "SECRET-NOTE" not in text
    still_imports(played)


@pytest.fixture
def rival(played):
    """The other GM's session, to which the first has brought a character. And a closed sheet."""
    gm, other = played.gm, played.other
    gm.post(f"sessions/{played.session}/end/")
    owner, closed = list(played.cast.values())[1]
    new = {
        "system": played.system.key,
        "campaign": played.id,
        "sheet": played.player.sheet(played.hero),
    }
    own = gm.post("characters/", name="Own", **new)["id"]
    session = other.post(f"{played.at}sessions/", title="Rival", characters=[own, closed])["id"]
    return session, own, owner, closed


@pytest.mark.sweep
def test_a_gm_who_plays_in_a_session_exports_none_of_its_secrets(played, rival):
    session, own, owner, closed = rival
    gm, other, at = played.gm, played.other, played.at
    owner.patch(f"characters/{closed}/", notes="SECRET-NOTES")
    owner.post(f"characters/{closed}/counters/", name="SECRET-COUNTER")
    owner.post(f"characters/{closed}/rolls/", expression="d6 SECRET-ROLL", visibility="private")
    gm.post(f"characters/{own}/rolls/", expression="d6 + 987654", visibility="blind")
    other.post(f"{at}notes/", text="SECRET-ASIDE", visibility="private")
    other.patch(f"sessions/{session}/gm-notes/", text="SECRET-PLAN", shared=True)
    other.patch(f"characters/{own}/gm-notes/", text="SECRET-FATE", shared=True)
    other.post(f"characters/{other.post(f'{at}npcs/', name='SECRET-NPC')['id']}/share/")
    other.post(f"{at}turns/")

    keepers, text = archive_of(other, played), archive_of(gm, played) + log_of(gm, played)
    for word in ["NOTES", "COUNTER", "ROLL", "ASIDE", "PLAN", "FATE", "NPC"]:
        assert f"SECRET-{word}" in keepers
    assert "SECRET" not in text
    assert "+ 987654" in keepers
    assert "+ 987654" not in text
    still_imports(played)


@pytest.mark.sweep
def test_the_numbers_of_that_session_are_exported_as_the_player_sees_them(played, rival):
    session, own, owner, closed = rival
    request = played.ask([own, closed], by=played.other, hidden=True)
    played.check(own, by=played.gm, request=request)
    played.check(closed, by=owner)
    rows = rows_in(unzipped(export(played.gm, played.id))["events.jsonl"])
    exported = {row["seq"]: row for row in rows if row["session"] == session}
    seen = played.gm.get(f"{played.at}events/?session={session}")["results"]
    assert {seq: row["result"] for seq, row in exported.items()} == {
        e["seq"]: e["result"] for e in seen
    }
    stored = Event.objects.filter(session=session, seq__in=exported)
    assert any(event.result != exported[event.seq]["result"] for event in stored)
    assert any(closed in event.gauges for event in stored)
    for row in exported.values():
        assert closed not in [*row["gauges"], *(change["of"] for change in row["changes"])]
    still_imports(played)


def test_what_a_character_does_after_leaving_stays_out(one_played):
    played = one_played
    played.player.patch(f"characters/{played.leaver}/", name="SECRET-NAME", notes="SECRET-NOTES")
    text = archive_of(played.gm, played)
    assert "Ушедший" in text
    assert "SECRET" not in text


def test_a_players_spreadsheet_holds_only_what_their_log_does(table, moth):
    at = f"campaigns/{table.id}/"
    table.player.post(f"characters/{moth}/counters/", name="SECRET-COUNTER")
    table.player.post(
        f"characters/{moth}/rolls/", expression="d6 SECRET-ROLL", visibility="private"
    )
    table.fellow.post(f"{at}rolls/", expression="d6 + 987654", visibility="blind")
    table.gm.post(f"{at}clocks/", name="SECRET-CLOCK", hidden=True)
    table.gm.post(f"{at}npcs/", name="SECRET-NPC")
    paths = [f"{at}events/csv/", f"characters/{moth}/events/csv/"]
    keepers, text = (
        b"".join(download(p, path) for path in paths) for p in (table.gm, table.fellow)
    )
    for secret in [b"SECRET-COUNTER", b"SECRET-ROLL", b"SECRET-CLOCK", b"SECRET-NPC", b"987654"]:
        assert secret in keepers
        assert secret not in text
    assert b"d6:" not in text
