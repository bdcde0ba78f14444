from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import call_command

from config.backups.restoring import restore
from config.management.base import HostCommand


class Command(HostCommand):
    help = "Fill the database from a backup. Stop the server first."
    verb = "restore"

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--overwrite", action="store_true", help="replace the data that is here"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if kept := restore(options["file"].expanduser(), overwrite=options["overwrite"]):
            self.stdout.write(f"The data that was here is kept in {kept}")
        call_command("migrate", interactive=False, verbosity=0, backup=False)
        self.stdout.write("Restored. Start the server with `shirma serve`.")
