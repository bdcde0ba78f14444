"""The servers that a row measures, and the tables at them."""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.bench.figures import Unavailable
from tests.bench.wire import Line, PageStream, Stream, request
from tests.server import ROOT, Server, empty_database

SQLITE, POSTGRES = "SQLite", "Postgres"
# What Chromium accepts over plain HTTP.
BROWSER = {"Accept-Encoding": "gzip, deflate", "Accept-Language": "ru"}


@dataclass
class Run:
    scratch: Path
    quick: bool
    # For the rows that are measured on one database only.
    database: str

    def size(self, full, quick):
        return quick if self.quick else full

    @property
    def databases(self):
        return [SQLITE, POSTGRES]

    @contextmanager
    def site(self, *flags, database=None, **variables):
        """`shirma serve` on an empty database."""
        data = Path(tempfile.mkdtemp(dir=self.scratch)) / "data"
        variables = {"SHIRMA_RATE_LIMITS": "off", "SHIRMA_CHAT_ORIGIN": "off"} | variables
        with (
            _empty(database or self.database) as url,
            Site(data, *flags, cold=True, forked=False, **variables | url) as site,
        ):
            yield site
        assert "Traceback" not in site.output, site.output


@contextmanager
def _empty(database):
    if database == SQLITE:
        yield {}
    elif "DATABASE_URL" not in os.environ:
        raise Unavailable("Postgres is not installed")
    else:
        with empty_database() as variables:
            yield variables


class Site(Server):
    def inside(self, job, **arguments):
        """Run a job of `seeding` on this server's data."""
        command = [sys.executable, "-m", "tests.bench.seeding", job, json.dumps(arguments)]
        env = {"DJANGO_SETTINGS_MODULE": "config.settings"} | self.env
        return json.loads(subprocess.check_output(command, env=env, cwd=ROOT))

    def seed(self, job="tables", **arguments):
        return [Seated(self.port, **table) for table in self.inside(job, **arguments)]


def bearer(person):
    return {"Authorization": f"Bearer {person['token']}"}


def browser(person):
    return BROWSER | {"Cookie": "=".join(person["cookie"])}


def timed(port, message):
    """A side for `medians`: this request, again and again on one connection."""
    line = Line(port)
    return lambda: line.ask(message)


@dataclass(eq=False)
class Seated:
    """A seeded table. `players` are by their characters' ids."""

    port: int
    id: str
    system: str
    action: str
    check: dict
    session: str
    gm: dict
    players: dict

    def player(self, turn=0):
        return list(self.players.items())[turn % len(self.players)]

    def roll(self, turn=0):
        return self.act(self.action, self.check, turn)

    def act(self, action, asked, turn=0, person=None):
        character, player = self.player(turn)
        path = f"/api/v1/characters/{character}/actions/{action}/"
        return request(path, bearer(person or player), asked)

    def pages(self):
        """The dashboard and each sheet, with who looks at it."""
        sheets = {f"/characters/{id}/": player for id, player in self.players.items()}
        return {f"/campaigns/{self.id}/dashboard/": self.gm} | sheets

    def listening(self, person):
        return request(f"/api/v1/campaigns/{self.id}/stream/", bearer(person))

    async def event_streams(self):
        everyone = [self.gm, *self.players.values()]
        return await self._open(Stream, [self.listening(person) for person in everyone])

    async def page_streams(self):
        asks = [request(f"{path}?live=stream", browser(who)) for path, who in self.pages().items()]
        return await self._open(PageStream, asks)

    async def _open(self, kind, asks):
        streams = [kind(self.port) for _ask in asks]
        await asyncio.gather(*map(kind.ask, streams, asks))
        return streams
