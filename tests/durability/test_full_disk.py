"""The disk that fills is a small one in memory, made for the test."""

import errno
import os
import subprocess
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError

from endpoints.files import MB
from tests.characters.pictures import picture
from tests.conftest import need
from tests.durability.crowd import POSTGRES, check_log
from tests.logins import logged_in
from tests.people import Table
from tests.postgres import Postgres, find_postgres
from tests.server import Server
from tests.sessions.live.listening import listening, roll

SIZE = 128 * MB


@pytest.fixture
def disk():
    # Not under `tmp_path`, which Postgres's user cannot enter.
    with tempfile.TemporaryDirectory(prefix="shirma-disk-") as folder:
        with suppress(FileNotFoundError):
            command = ["mount", "-t", "tmpfs", "-o", f"size={SIZE}", "shirma-test", folder]
            subprocess.run(command, capture_output=True)
        need(os.path.ismount(folder), "Mounting a small disk takes root on Linux.")
        try:
            yield Path(folder)
        finally:
            subprocess.run(["umount", "--lazy", folder], check=True)


@pytest.fixture
def own_server(disk, tmp_path, monkeypatch):
    """Its data, its temporary files and its database are all on that disk."""
    variables = {"TMPDIR": str(disk), "SHIRMA_RATE_LIMITS": "off"}
    with ExitStack() as running:
        if POSTGRES:
            need(find_postgres(), "No Postgres server. Install it (`apt install postgresql`).")
            monkeypatch.setattr(tempfile, "tempdir", str(disk))
            variables["DATABASE_URL"] = running.enter_context(Postgres()).new_database()
        server = Server(disk / "data", **variables)
        server.log = tmp_path / "server.log"
        yield running.enter_context(server)


def fill(disk):
    ballast = disk / "ballast"
    with ballast.open("wb", buffering=0) as file:
        for _megabyte in range(SIZE // MB):
            try:
                file.write(bytes(MB))
            except OSError as error:
                if error.errno == errno.ENOSPC:
                    return ballast
    raise AssertionError("The disk did not fill.")


def refused_for_room(response):
    assert (response.status_code, response.json()["code"]) == (507, "disk_full")
    return response.json()["detail"]


@pytest.mark.server
@pytest.mark.slow
def test_a_full_disk_is_named_spoils_nothing_and_is_got_over(disk, own_server):
    table = Table(origin=own_server.origin)
    moth, browser = table.character(table.player), logged_in(own_server.origin, "player")
    path, acknowledged = f"characters/{moth}/actions/ghouls.add_gear/", []
    ballast = fill(disk)

    # A database has some room left inside its files.
    for number in range(200):
        asked = {"name": os.urandom(100).hex()}
        answer = table.player.send("POST", path, asked, {"Idempotency-Key": str(number)})
        if answer.status_code != 201:
            break
        acknowledged.append(answer.json()["event"])
    assert "disk is full" in refused_for_room(answer)
    long = {"notes": os.urandom(25_000).hex()}
    russian = {"Accept-Language": "ru"}
    said = refused_for_room(browser.post(f"/do/edit_character/{moth}/", data=long, headers=russian))
    assert not said.isascii()
    upload = picture() + bytes(3 * MB)
    refused_for_room(table.player.send("PUT", f"characters/{moth}/portrait/", upload))

    # Reading goes on.
    events = check_log(table, acknowledged)
    assert [event["action"] for event in events].count("ghouls.add_gear") == len(acknowledged)
    assert browser.get(f"/characters/{moth}/").status_code == 200

    with listening(table.gm, table.path("stream/")) as heard:
        ballast.unlink()
        again = table.player.send("POST", path, asked, {"Idempotency-Key": str(number)})
        assert heard.event()["id"] == again.json()["event"]["id"]
    assert again.json()["event"]["seq"] == len(events) + 1

    own_server.stop()
    own_server.start()
    check_log(table, [*acknowledged, roll(table.player, moth, "after a restart")])
    assert table.player.get(f"characters/{moth}/")["notes"] == ""


def test_the_first_page_of_the_day_opens_though_the_login_cannot_be_renewed(table, monkeypatch):
    def no_room(*args, **options):
        raise OperationalError("database or disk is full")

    browser = table.player.browser()
    monkeypatch.setattr(Session, "save", no_room)
    assert "Night" in browser.get("/").text
