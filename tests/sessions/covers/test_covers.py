import pytest

from sessions.covers.models import MAX_PITCH, SIDE
from tests.characters.pictures import opened, picture
from tests.sessions.archive.files import download, edited, export, import_campaign


@pytest.fixture
def cover(table):
    return table.path("cover/")


def test_the_gm_writes_a_pitch_that_every_member_reads_as_markdown(table, cover):
    assert table.player.get(cover) == {"pitch": "", "picture": None}
    table.gm.patch(cover, pitch="**Nobody** sleeps <b>")
    assert "<strong>Nobody</strong> sleeps &lt;b&gt;" in table.player.page(f"/{table.path('')}")
    assert table.player.patch(cover, 403, pitch="Mine")["code"] == "gm_only"
    table.stranger.get(cover, 404)


def test_a_pitch_is_undone_and_no_stale_or_long_one_replaces_it(table, cover):
    table.gm.patch(cover, pitch="First")
    table.gm.patch(cover, pitch="Second", base="First")
    assert table.gm.patch(cover, 409, pitch="Third", base="First")["current"] == "Second"
    assert "2000" in table.gm.patch(cover, 400, pitch="a" * (MAX_PITCH + 1))["errors"]["pitch"][0]
    table.gm.undo(table.gm.events(table.id)[-1])
    assert table.gm.get(cover)["pitch"] == "First"


def test_a_picture_is_scaled_shown_to_members_alone_and_removed(table, cover):
    path = f"{cover}picture/"
    table.player.get(path, 404)
    table.player.call("PUT", path, picture(), 403)
    assert table.gm.call("PUT", path, b"Not one", 400)["code"] == "not_a_picture"
    tag = table.gm.call("PUT", path, picture((2 * SIDE, SIDE)))["picture"]
    assert opened(download(table.player, path)).size == (SIDE, SIDE // 2)
    assert tag in table.player.page("/")
    table.stranger.get(path, 404)
    assert table.gm.delete(path)["picture"] is None
    table.player.get(path, 404)


def test_a_cover_moves_with_its_campaign_and_goes_with_it(table, cover):
    table.gm.call("PUT", f"{cover}picture/", picture((SIDE, SIDE)))
    shown, archive = table.gm.patch(cover, pitch="Ночь"), export(table.gm, table.id)
    moved = import_campaign(table.stranger, archive)["id"]
    assert table.stranger.get(f"campaigns/{moved}/cover/") == shown
    table.stranger.undo(table.stranger.events(moved)[-1])
    assert table.stranger.get(f"campaigns/{moved}/cover/")["pitch"] == ""
    twice = edited(archive, "cover.jsonl", lambda rows: rows.append(rows[0]))
    assert import_campaign(table.stranger, twice, 400)["code"] == "bad_file"
    table.gm.delete(table.path(""))
    table.gm.get(cover, 404)
