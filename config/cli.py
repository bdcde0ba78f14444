"""The `shirma` command: `serve`, and all of Django's own."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from endpoints.threads import with_room


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        # Django would swallow a mistake in the environment, and call `serve` an unknown command.
        import config.settings  # noqa: F401
    except ImproperlyConfigured as error:
        sys.exit(f"Shirma cannot start: {error}")
    with_room(execute_from_command_line)
