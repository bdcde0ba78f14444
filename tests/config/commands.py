"""The `shirma` command, run to its end."""

from pathlib import Path
from subprocess import CompletedProcess
from tempfile import TemporaryDirectory

from tests.server import environment, launch


def shirma(data, *arguments, forked=True, **variables):
    arguments, env = list(map(str, arguments)), environment(data, **variables)
    with TemporaryDirectory() as folder:
        stdout, stderr = Path(folder, "stdout"), Path(folder, "stderr")
        process = launch(arguments, env, stdout, stderr, forked=forked)
        try:
            code = process.wait(120)
        finally:
            process.kill()
        return CompletedProcess(arguments, code, stdout.read_text(), stderr.read_text())


def refusal(data, *arguments, **variables):
    """The one line that a command which must fail says."""
    done = shirma(data, *arguments, **variables)
    assert done.returncode == 1, done
    assert done.stderr.count("\n") == 1, done.stderr
    return done.stderr
