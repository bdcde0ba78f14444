"""The ways in which a release's data reaches today's server, as a host or a GM would bring it."""

import uuid
from contextlib import contextmanager

import httpx

from tests.config.commands import shirma
from tests.logins import logged_in
from tests.people import Person
from tests.released.answers import Comparison
from tests.released.corrections import corrected
from tests.server import Server
from tests.sessions.archive.files import import_campaign

# Whoever imports a campaign becomes its only GM, and takes over its characters and notes.
CHANGED_BY_IMPORT = {"owner", "owner_name", "author", "author_name", "gms", "invite_code"}


class Visitor(Person):
    """Also has `pages`, a client that is logged in by cookie."""

    @classmethod
    def returning(cls, server, login):
        visitor = cls(login["id"], login["token"], server.origin)
        visitor.pages = httpx.Client(
            base_url=server.origin, cookies=login["cookies"], trust_env=False, timeout=60
        )
        return visitor

    @classmethod
    def new(cls, server):
        username = f"importer-{uuid.uuid4().hex[:8]}"
        visitor = cls.signed_up(username, server.origin)
        visitor.pages = logged_in(server.origin, username)
        return visitor


@contextmanager
def _serving(data):
    with Server(data, SHIRMA_RATE_LIMITS="off", SHIRMA_CHAT_ORIGIN="off") as server:
        yield server
    assert "Traceback" not in server.output, server.output


def upgraded(release, data):
    (data / "shirma.sqlite3").write_bytes(release.read("shirma.sqlite3.xz"))
    (data / "secret_key").write_text(release.json("logins.json")["secret_key"])
    return _serving(data)


def restored(release, data):
    """Into SQLite. tests/config/test_whole_backups.py takes it on to Postgres."""
    done = shirma(data, "restore", release.folder / "backup.zip")
    assert done.returncode == 0, done.stderr
    return _serving(data)


class Opened:
    """A released campaign on today's server.

    Its answers are compared at once, so that tests may then play on it in any order.
    """

    def __init__(self, released, people, comparison):
        self.released, self.people, self.comparison = released, people, comparison
        self.gm, self.today = people["gm"], comparison.today
        readers = people | ({"host": self.gm} if comparison.new_ids is None else {})
        self.differences = [
            f"{role}: {difference}"
            for role, person in readers.items()
            for difference in comparison.of_answers(person, corrected(released[role]))
        ]
        self.log = self.gm.send("GET", self.today(f"campaigns/{released['campaign']}/events/csv/"))

    @classmethod
    def hosted(cls, release, system, server):
        logins = release.json("logins.json")
        people = {role: Visitor.returning(server, logins[role]) for role in ("gm", "player")}
        return cls(release.json(f"{system}/answers.json.xz"), people, Comparison())

    @classmethod
    def imported(cls, release, system, server):
        gm, released = Visitor.new(server), release.json(f"{system}/answers.json.xz")
        made = import_campaign(gm, release.read(f"{system}/campaign.zip"))
        comparison = Comparison({released["campaign"]: made["id"]}, CHANGED_BY_IMPORT)
        return cls(released, {"gm": gm}, comparison)
