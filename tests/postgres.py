"""A throwaway Postgres cluster on a free port of the loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg


def find_postgres():
    """The folder of the server's programs, which Debian keeps off the PATH, or None."""
    if initdb := shutil.which("initdb"):
        return Path(initdb).resolve().parent
    installed = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    newest = max(installed, key=lambda initdb: float(initdb.parts[-3]), default=None)
    return newest and newest.parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Postgres:
    """`with Postgres(fsync="off") as cluster`: the keywords are Postgres's own settings."""

    def __init__(self, **settings):
        self.programs, self.settings = find_postgres(), settings
        # Postgres refuses to run as root.
        self.runner = ["runuser", "-u", "postgres", "--"] if os.geteuid() == 0 else []

    def __enter__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="shirma-postgres-")), free_port()
        self.url = self._url("postgres")
        try:
            if self.runner:
                shutil.chown(self.folder, "postgres")
            self._run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        try:
            if (self.folder / "data" / "postmaster.pid").exists():
                self.stop("immediate")
        finally:
            shutil.rmtree(self.folder, ignore_errors=True)

    def start(self):
        """Start, or start again on the same port, and wait until it takes connections."""
        where = {"port": self.port, "listen_addresses": "127.0.0.1", "unix_socket_directories": ""}
        options = " ".join(f"-c {name}={value}" for name, value in (where | self.settings).items())
        self._run("pg_ctl", "start", "--wait", "--log", "log", "--options", options)

    def stop(self, mode="fast"):
        """With "immediate" it is as good as a crash."""
        self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    def restart(self, mode="fast"):
        self.stop(mode)
        self.start()

    def new_database(self, copied="template1"):
        """The URL of an empty database, or of a copy of the one at this URL."""
        name = f"shirma_{uuid.uuid4().hex}"
        with psycopg.connect(self.url, autocommit=True) as admin:
            admin.execute(f"CREATE DATABASE {name} TEMPLATE {copied.rpartition('/')[2]}")
        return self._url(name)

    def _url(self, database):
        return f"postgres://postgres@127.0.0.1:{self.port}/{database}"

    def _run(self, program, *arguments):
        command = [*self.runner, self.programs / program, "--pgdata", "data", *arguments]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stdout + done.stderr
