from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from config import database
from config.backups.restoring import read_manifest
from config.backups.writing import back_up
from config.management.base import HostCommand


class Command(HostCommand):
    help = "Save the database and the secret key in one file. The server may be running."
    verb = "back up"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="an earlier backup of this name is replaced")

    def handle(self, *args: Any, **options: Any) -> None:
        file = options["file"].expanduser()
        if file.is_dir():
            raise CommandError(f"{file} is a folder. Name a file, such as {file / 'shirma.zip'}")
        if file.exists() and file.stat().st_size:
            try:
                read_manifest(file)
            except CommandError:
                raise CommandError(f"{file} exists and is no backup. Name another.") from None
        database.connect()
        file.parent.mkdir(parents=True, exist_ok=True)
        back_up(file)
        self.stdout.write(f"The backup is in {file}. Keep it private: it holds every secret.")
