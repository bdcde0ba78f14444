import sys
from io import TextIOWrapper
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import Error as DatabaseError


class HostCommand(BaseCommand):
    """Whatever goes wrong on the host's side is said in one line."""

    verb: str
    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> Any:
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(line_buffering=True, errors="replace")
        try:
            return super().execute(*args, **options)
        except (CommandError, DatabaseError, OSError) as error:
            if options["traceback"]:
                raise
            sys.exit(f"Shirma cannot {self.verb}: {' '.join(str(error).split())}")
