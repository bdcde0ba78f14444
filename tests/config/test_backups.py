import json
import re
import stat
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from PIL import Image

from tests.config.commands import refusal, shirma
from tests.people import PASSWORD, Person, Table
from tests.server import Server, empty_database
from tests.sessions.live.listening import listening, roll

pytestmark = [pytest.mark.once, pytest.mark.server, pytest.mark.slow]


def run(*arguments, **variables):
    done = shirma(*arguments, **variables)
    assert done.returncode == 0, done.stderr
    return done.stdout


def rows(file):
    with ZipFile(file) as backup:
        tables = [name for name in backup.namelist() if name.startswith("tables/")]
        return {name: list(map(json.loads, backup.read(name).splitlines())) for name in tables}


def rewritten(file, target, name, change):
    with ZipFile(file) as old, ZipFile(target, "w") as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each == name else old.read(each))
    return target


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A backup that was made in the middle of play, and what the server held."""
    folder = tmp_path_factory.mktemp("saved")
    data, file = folder / "data", folder / "new folder" / "shirma.zip"
    with empty_database() as database, Server(data, SHIRMA_RATE_LIMITS="off", **database) as server:
        table = Table(origin=server.origin)
        moth = table.character(table.player, "Моль 🦋")
        Image.new("RGB", (40, 40), "red").save(picture := BytesIO(), "PNG")
        table.player.call("PUT", f"characters/{moth}/portrait/", picture.getvalue())
        table.open_session(moth)
        roll(table.player, moth, "meanwhile")  # The backup may be made before the next one.
        with ThreadPoolExecutor() as threads:
            backing_up = threads.submit(run, data, "backup", file, **database)
            while not backing_up.done():
                roll(table.player, moth, "meanwhile")
        backing_up.result()
        refused = [refusal(data, "restore", file, "--overwrite", **database)]
        if database:
            refused.append(refusal(folder / "other", "restore", file, "--overwrite", **database))
        return SimpleNamespace(
            file=file,
            table=table,
            moth=moth,
            events=table.gm.events(table.id),
            portrait=table.gm.send("GET", f"characters/{moth}/portrait/").content,
            key=(data / "secret_key").read_text(),
            refused=refused,
        )


def test_a_backup_is_private_and_no_restore_runs_beside_a_server(saved):
    assert stat.S_IMODE(saved.file.stat().st_mode) == 0o600
    assert [each.name for each in saved.file.parent.iterdir()] == ["shirma.zip"]
    assert all("the server is running" in said for said in saved.refused)


def test_a_restored_server_plays_on_with_the_old_tokens(saved, tmp_path):
    data, table = tmp_path / "data", saved.table
    with empty_database() as database:
        run(data, "restore", saved.file, **database)
        assert (data / "secret_key").read_text() == saved.key
        with Server(data, **database) as server:
            gm, player = (
                Person(token=p.token, origin=server.origin) for p in (table.gm, table.player)
            )
            events = gm.events(table.id)
            assert events == saved.events[: len(events)]
            assert events[-1]["label"] == "meanwhile"
            assert gm.send("GET", f"characters/{saved.moth}/portrait/").content == saved.portrait
            # The tables are of one moment: the journal's count is that of its events.
            last = gm.get(f"campaigns/{table.id}/dashboard/")["seq"]
            with listening(gm, f"campaigns/{table.id}/stream/?after={last - 1}") as heard:
                roll(player, saved.moth, "after")
                assert heard.labels(2) == ["meanwhile", "after"]
            Person.signed_up("newcomer", server.origin).post(f"invites/{table.invite}/accept/")
            gm.post("tokens/", 201, username="gm", password=PASSWORD)


def test_every_row_survives_a_trip_through_sqlite(saved, tmp_path):
    run(tmp_path, "restore", saved.file)
    run(tmp_path, "backup", tmp_path / "again.zip")
    before, after = rows(saved.file), rows(tmp_path / "again.zip")
    for table in before:  # The two databases sort ids differently.
        assert sorted(after[table], key=lambda row: row[0]) == sorted(
            before[table], key=lambda row: row[0]
        )


def test_data_is_replaced_only_when_told_and_only_by_a_whole_backup(saved, tmp_path):
    data, events = tmp_path / "data", "tables/play_event.jsonl"
    broken = rewritten(saved.file, tmp_path / "broken.zip", events, lambda text: text[:-9])
    with empty_database() as database:
        run(data, "restore", saved.file, **database)
        assert "Add --overwrite" in refusal(data, "restore", saved.file, **database)
        assert "damaged" in refusal(data, "restore", broken, "--overwrite", **database)
        run(data, "backup", tmp_path / "after.zip", **database)
        assert rows(tmp_path / "after.zip") == rows(saved.file)
        said = run(data, "restore", saved.file, "--overwrite", **database)
    assert (data / "backups" / re.search(r"before-restore\S+", said)[0]).stat().st_size


def test_an_upgrade_backs_up_first_and_that_backup_opens_in_the_new_version(saved, tmp_path):
    data = tmp_path / "data"
    with empty_database() as database:
        run(data, "restore", saved.file, **database)
        run(data, "migrate", "axes", "0001", **database)
        assert not (data / "backups").exists()
        with Server(data, **database) as server:
            [before] = (data / "backups").iterdir()
            assert str(before) in server.output
    run(tmp_path / "new", "restore", before)
    run(tmp_path / "new", "backup", tmp_path / "new.zip")
    old, new = rows(before), rows(tmp_path / "new.zip")
    assert old.keys() < new.keys()
    assert len(new["tables/play_event.jsonl"]) == len(rows(saved.file)["tables/play_event.jsonl"])


def test_a_wrong_file_is_named_and_makes_no_database(saved, tmp_path):
    def from_the_future(text):
        return text.replace(b"0001_initial", b"9999_future")

    (tmp_path / "cut.zip").write_bytes(saved.file.read_bytes()[:-100])
    rewritten(saved.file, tmp_path / "newer.zip", "shirma-backup.json", from_the_future)
    for name, says in {"cut.zip": "damaged", "newer.zip": "newer", "none": "No such file"}.items():
        assert says in refusal(tmp_path, "restore", tmp_path / name)
    assert not (tmp_path / "shirma.sqlite3").exists()


def test_a_backup_is_never_empty_and_replaces_no_other_kind_of_file(tmp_path):
    assert "the database is empty" in refusal(tmp_path, "backup", tmp_path / "shirma.zip")
    assert not list(tmp_path.glob("*shirma.zip*"))
    assert "is no backup" in refusal(tmp_path, "backup", tmp_path / "secret_key")


def test_a_backup_replaces_a_damaged_database(saved, tmp_path):
    (tmp_path / "shirma.sqlite3").write_text("not a database " * 100)
    run(tmp_path, "restore", saved.file, "--overwrite")
    [kept] = (tmp_path / "backups").iterdir()
    assert kept.read_text().startswith("not a database")
