"""The `shirma` command, forked from a process that has imported its libraries.

A new interpreter spends two thirds of a start on them, and the tests make hundreds of starts.
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

# None of these reads the settings, which each command must get from its own variables.
IMPORTED = [
    *("babel.messages.mofile", "babel.messages.pofile", "httpx", "icalendar", "markdown_it"),
    *("markdownify", "PIL.Image", "psycopg", "psycopg_pool", "segno", "uvicorn", "a2wsgi"),
    *("django.core.management", "django.db.migrations", "django.db.models", "django.test"),
    *("django.contrib.postgres.fields", "django.views.generic", "rest_framework.compat"),
    *("rules.systems", __name__),
]


def _run(arguments, env, folder, outputs):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    # A new interpreter would have read these two variables by now.
    sys.path[:0] = filter(None, env.get("PYTHONPATH", "").split(os.pathsep))
    tempfile.tempdir = None
    for number, path in enumerate(outputs, 1):
        with path.open("a") as file:
            os.dup2(file.fileno(), number)
    # Several workers open it by its number, and multiprocessing has moved it.
    sys.stdin = os.fdopen(os.dup2(sys.stdin.fileno(), 0))
    sys.argv = ["shirma", *arguments]

    from config.cli import main

    main()


class Fork:
    """As much of `Popen` as the tests use. `stdout` and `stderr` are paths."""

    def __init__(self, arguments, env, stdout, stderr):
        forks = multiprocessing.get_context("forkserver")
        forks.set_forkserver_preload(IMPORTED)
        given = (arguments, env, Path.cwd(), (stdout, stderr))
        self.arguments, self.process = arguments, forks.Process(target=_run, args=given)
        self.process.start()
        self.pid = self.process.pid

    def poll(self):
        return self.process.exitcode

    def wait(self, timeout):
        self.process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.arguments, timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def kill(self):
        self.process.kill()
