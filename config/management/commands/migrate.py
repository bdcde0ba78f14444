from typing import Any

from django.core.management import CommandParser
from django.core.management.commands import migrate

from config.backups.writing import back_up, safety_path
from config.database import all_or_nothing, applied_migrations, up_to_date


class Command(migrate.Command):
    """Django's own, with a backup first, and in one transaction."""

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--no-backup", action="store_false", dest="backup")

    def handle(self, *args: Any, **options: Any) -> None:
        only_looking = options["plan"] or options["check_unapplied"]
        if options["backup"] and not only_looking and applied_migrations() and not up_to_date():
            back_up(kept := safety_path("upgrade"))
            self.stdout.write(f"Upgrading the database. As it was, it is kept in {kept}")
        with all_or_nothing():
            super().handle(*args, **options)
