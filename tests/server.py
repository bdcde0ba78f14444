"""`shirma serve` in another process, on a free port of the loopback."""

import atexit
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import psycopg

from tests.forks import Fork

ROOT = Path(__file__).parent.parent
SHIRMA = [sys.executable, str(ROOT / "manage.py")]
# Read now, because a test may move it to a disk of its own.
TEMPORARY = tempfile.gettempdir()


def environment(data, **variables):
    # Without stored bytecode, each process would spend seconds compiling Django.
    left_out = ("DATABASE_URL", "DJANGO_SETTINGS_MODULE", "PYTHONDONTWRITEBYTECODE")
    inherited = {name: value for name, value in os.environ.items() if name not in left_out}
    return inherited | {"SHIRMA_DATA_DIR": str(data), **variables}


def launch(arguments, env, stdout, stderr, *, forked):
    """Start `shirma`, which adds what it says to the files at these paths."""
    if forked:
        return Fork(arguments, env, stdout, stderr)
    with stdout.open("a") as said, stderr.open("a") as complained:
        return subprocess.Popen([*SHIRMA, *arguments], env=env, stdout=said, stderr=complained)


def passed_apart(data, settings, *arguments):
    """How many tests pass in a process of their own. Routes are made once, at start-up."""
    command = [sys.executable, "-m", "pytest", f"--ds={settings}", "-q", "-p", "no:cacheprovider"]
    done = subprocess.run(
        [*command, *arguments], cwd=ROOT, env=environment(data), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return int(re.search(r"(\d+) passed", done.stdout)[1])


@contextmanager
def _copy_of(template):
    url = os.environ.get("DATABASE_URL")
    if not url:
        yield {}
        return
    name = f"shirma_{uuid.uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    try:
        yield {"DATABASE_URL": urlsplit(url)._replace(path=f"/{name}").geturl()}
    finally:
        with psycopg.connect(url, autocommit=True) as admin:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


def empty_database():
    """Variables for an empty database of the kind that the tests run on."""
    return _copy_of("template1")


def own_database():
    """The same, but on Postgres with its tables made. SQLite's come with the data folder."""
    return _copy_of(urlsplit(_first_run().env.get("DATABASE_URL", "")).path[1:])


@cache
def _first_run():
    """A stopped server, whose data is migrated and has its styles and translations."""
    kept = ExitStack()
    atexit.register(kept.close)
    folder = kept.enter_context(tempfile.TemporaryDirectory("", "shirma-first-run-", TEMPORARY))
    database = kept.enter_context(empty_database())
    with Server(Path(folder) / "data", cold=True, **database) as server:
        return server


class Server:
    """Unless it is `cold`, it hashes passwords cheaply and copies what it can from a first run."""

    def __init__(self, data, *flags, cold=False, forked=True, **variables):
        self.data, self.flags, self.port = Path(data), flags, 0
        self.cold, self.forked = cold, forked
        if not cold:
            variables.setdefault("DJANGO_SETTINGS_MODULE", "tests.server_settings")
        self.env = environment(data, **variables)
        self.log = self.data.with_name(f"{self.data.name}.log")

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    @property
    def origin(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        return self.log.read_text()

    def start(self):
        """Start, or start again on the same port, and wait until it serves."""
        if not self.cold:
            self._copy_a_first_run()
        self.log.write_text("")
        command = ["serve", "--port", str(self.port), *self.flags]
        self.process = launch(command, self.env, self.log, self.log, forked=self.forked)
        try:
            self._wait_until_it_serves()
        except BaseException:
            self.process.kill()
            raise
        return self

    def _wait_until_it_serves(self):
        while "Ctrl-C" not in self.output:
            assert self.process.poll() is None, self.output
            time.sleep(0.05)
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.output)[1])
        httpx.get(f"{self.origin}/healthz", timeout=120, trust_env=False).raise_for_status()

    def _copy_a_first_run(self):
        if not self.data.exists():
            unwanted = ["secret_key", *["shirma.sqlite3*"] * ("DATABASE_URL" in self.env)]
            shutil.copytree(_first_run().data, self.data, ignore=shutil.ignore_patterns(*unwanted))
        elif not (self.data / "static").exists():
            shutil.copytree(_first_run().data / "static", self.data / "static")

    def stop(self, number=signal.SIGTERM):
        self.process.send_signal(number)
        try:
            return self.process.wait(30)
        finally:
            self.process.kill()
