"""The `shirma` command, forked from a process that has loaded it.

A new interpreter spends most of a start on imports, and the tests make hundreds of starts.
A fork takes its own settings, but for the list of apps and systems.
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured


def _run(arguments, env, folder, outputs):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    tempfile.tempdir = None  # It is read from the variables once.
    for number, path in enumerate(outputs, 1):
        with path.open("a") as file:
            os.dup2(file.fileno(), number)
    # Several workers open it by its number, and multiprocessing has moved it.
    sys.stdin = os.fdopen(os.dup2(sys.stdin.fileno(), 0))
    sys.argv = ["shirma", *arguments]

    from config.cli import main
    from tests.preloaded import adopt_settings

    with suppress(ImproperlyConfigured):  # The command meets it again, and says it.
        adopt_settings()
    main()


class Fork:
    """As much of `Popen` as the tests use. `stdout` and `stderr` are paths."""

    def __init__(self, arguments, env, stdout, stderr):
        forks = multiprocessing.get_context("forkserver")
        forks.set_forkserver_preload(["tests.preloaded", __name__])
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
