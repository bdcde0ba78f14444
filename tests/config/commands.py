"""The `shirma` command, run to its end."""

import subprocess

from tests.server import SHIRMA, environment


def shirma(data, *arguments, typed="", **variables):
    return subprocess.run(
        [*SHIRMA, *map(str, arguments)],
        env=environment(data, **variables),
        input=typed,
        capture_output=True,
        text=True,
        timeout=120,
        start_new_session=True,  # No terminal, so a password is read from what is typed.
    )


def refusal(data, *arguments, **variables):
    """The one line that a command which must fail says."""
    done = shirma(data, *arguments, **variables)
    assert done.returncode == 1, done
    assert done.stderr.count("\n") == 1, done.stderr
    return done.stderr
