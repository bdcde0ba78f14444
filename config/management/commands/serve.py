import errno
import os
import re
import socket
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import segno
import uvicorn
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.urls import reverse
from uvicorn.supervisors import Multiprocess

from accounts.credentials import new_login_link
from config import database, static
from config.folders import preparing
from config.management.base import HostCommand
from config.server import network
from sessions.demo import demo_table


class Command(HostCommand):
    help = "Prepare the data folder, migrate the database, and serve."
    verb = "start"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="8000 by default")
        parser.add_argument("--lan", action="store_true", help="serve the local network too")
        parser.add_argument("--address", help="the address to put in links; implies --lan")
        parser.add_argument("--demo", action="store_true", help="add a sample table of each system")
        parser.add_argument("--workers", type=int, default=1, help="several need Postgres")

    def handle(self, *args: Any, **options: Any) -> None:
        with suppress(KeyboardInterrupt), database.claim(alone=False):
            self._serve(**options)

    def _serve(
        self, port: int, lan: bool, address: str | None, demo: bool, workers: int, **_django: Any
    ) -> None:
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        if workers > 1 and connection.vendor != "postgresql":
            raise CommandError(
                "several workers need Postgres. Set DATABASE_URL, or leave out --workers."
            )
        if address and not re.fullmatch(r"[\w.-]+", address):
            raise CommandError(
                "--address must be a bare name or IPv4 address, such as 192.168.1.20."
            )
        lan = lan or bool(address)
        network.allow_many_connections()
        listener = _listen("0.0.0.0" if lan else "127.0.0.1", port)
        port = listener.getsockname()[1]
        with preparing(settings.DATA_DIR):
            database.connect()
            database.require_utf8()
            if not database.up_to_date():
                call_command("migrate", interactive=False, verbosity=0)
            call_command("clearsessions")
            static.collect()

        addresses = [address] if address else network.lan_addresses() if lan else []
        settings.LAN_ORIGINS = [f"http://{address}:{port}" for address in addresses]
        os.environ["SHIRMA_LAN_ORIGINS"] = " ".join(settings.LAN_ORIGINS)
        local = f"http://127.0.0.1:{port}"
        self.stdout.write(f"Shirma is at {local}/ and keeps its data in {settings.DATA_DIR}")
        if settings.PUBLIC_URL:
            self.stdout.write(f"Its public address is {settings.PUBLIC_URL}/")
        elif lan:
            self._announce_lan(settings.LAN_ORIGINS)
        if demo:
            self._announce_demo(settings.PUBLIC_URL or [*settings.LAN_ORIGINS, local][0])
        self.stdout.write("Press Ctrl-C to stop.")
        connection.close()
        if workers > 1:
            connection.close_pool()  # type: ignore[attr-defined]
        _run(listener, workers)

    def _announce_lan(self, origins: list[str]) -> None:
        if not origins:
            self.stdout.write("No network address was found. Join a network, or give --address.")
            return
        self.stdout.write(f"On this network it is at {origins[0]}/")
        segno.make_qr(f"{origins[0]}/").terminal(compact=True, border=2)
        if others := origins[1:]:
            self.stdout.write(f"If phones cannot open that, try: {', '.join(others)}")
            self.stdout.write("Pick one beside the invite link, or start with --address.")

    def _announce_demo(self, origin: str) -> None:
        self.stdout.write("Sample tables. Each link works once; use a browser or window apiece.")
        for role, user in zip(["the GM:  ", "a player:"], demo_table(), strict=True):
            path = reverse("enter", args=[new_login_link(user)]) if user.guest else reverse("login")
            self.stdout.write(f"  Enter as {role} {origin}{path}")


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError("--port must be from 0 to 65535.")
    try:
        return network.listen(host, port)
    except OSError as error:
        trouble = "is busy" if error.errno == errno.EADDRINUSE else f"is closed ({error.strerror})"
        raise CommandError(f"port {port} {trouble}. Choose another with --port.") from None


def _run(listener: socket.socket, workers: int) -> None:
    config = uvicorn.Config(
        "config.asgi:application",
        workers=workers,
        lifespan="on",
        ws="none",
        log_level="warning",
        access_log=False,
        server_header=False,
        proxy_headers=bool(settings.PROXY),
        forwarded_allow_ips=settings.PROXY,
        timeout_worker_healthcheck=60,
        timeout_graceful_shutdown=2,
    )
    if workers > 1:
        Multiprocess(config, [listener]).run()
    else:
        uvicorn.Server(config).run([listener])
