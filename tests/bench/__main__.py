"""Run each row in a process of its own, under a time limit, and print the table."""

import argparse
import os
import platform
import re
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
import traceback
from contextlib import ExitStack, suppress
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path

from tests.bench.figures import NO_GOAL, Finding, Unavailable
from tests.bench.sites import POSTGRES, SQLITE, Run
from tests.browsing import find_chromium
from tests.postgres import Postgres, find_postgres

ROWS = [
    *("roll", "redraw", "audience", "unseen", "tap", "pages", "crowd", "evening", "history"),
    *("library", "lists", "queries", "odds", "weight", "archive", "bot", "workers"),
]
ON_POSTGRES = {"roll", "crowd", "workers"}
VERDICTS = {True: "met", False: "**missed**", None: "not measured", NO_GOAL: "reported"}


def measure(name, run, findings):
    """The row's process. It leads a group, so that its servers can be ended with it."""
    os.setpgrp()
    try:
        for finding in import_module(f"tests.bench.rows.{name}").measure(run):
            findings.put(finding)
    except Unavailable as lack:
        findings.put(Finding(str(lack)))
    except Exception:
        traceback.print_exc()
        sys.exit(1)


def run_row(name, seconds, run):
    """The row's findings, and what stopped it if it did not finish."""
    context = get_context("fork")
    findings = context.SimpleQueue()
    process = context.Process(target=measure, args=(name, run, findings))
    process.start()
    try:
        process.join(seconds)
        ending = process.exitcode
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.join()
    found = []
    while not findings.empty():
        found.append(findings.get())
    troubles = {0: None, None: f"stopped at its limit of {seconds} s"}
    return found, troubles.get(ending, "failed with the error above")


def version_of(program):
    said = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
    return re.search(r"\d+\.\d+", said)[0]


def hardware():
    processor = platform.machine()
    with suppress(OSError, TypeError):
        processor = re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text())[1]
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    software = [f"Python {platform.python_version()}", f"SQLite {sqlite3.sqlite_version}"]
    if programs := find_postgres():
        software.append(f"Postgres {version_of(programs / 'postgres')}")
    if chromium := find_chromium():
        software.append(f"Chromium {version_of(chromium)}")
    return (
        f"{processor}, {cores} cores, {memory:.0f} GiB, {platform.system()}; "
        f"{', '.join(software)}. Load average at the start: {os.getloadavg()[0]:.1f}."
    )


def arguments():
    parser = argparse.ArgumentParser("python -m tests.bench", description="See docs/speed.md.")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"of {', '.join(ROWS)}; or all")
    parser.add_argument("--quick", action="store_true", help="small sizes, only to try it")
    parser.add_argument("--postgres", action="store_true", help="for the rows that use SQLite")
    asked = parser.parse_args()
    if unknown := [name for name in asked.rows if name not in ROWS]:
        parser.error(f"no row is called {unknown[0]}. Choose from {', '.join(ROWS)}.")
    return asked


def main():
    asked = arguments()
    names, computer, broken = asked.rows or ROWS, hardware(), False
    table = ["| What | Goal | Figure | Verdict |", "| --- | --- | --- | --- |"]
    # The servers get nothing of the caller's own: neither its database nor its settings.
    for variable in [name for name in os.environ if name.startswith(("SHIRMA_", "DATABASE_URL"))]:
        if variable != "SHIRMA_CHROMIUM":
            del os.environ[variable]
    with ExitStack() as cleanup:
        scratch = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="shirma-bench-")))
        # Dozens of processes start, and each would otherwise compile Django where caching is off.
        if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
            os.environ["PYTHONPYCACHEPREFIX"] = str(scratch / "bytecode")
        if find_postgres() and (asked.postgres or ON_POSTGRES & set(names)):
            os.environ["DATABASE_URL"] = cleanup.enter_context(Postgres()).url
        run = Run(scratch, asked.quick, POSTGRES if asked.postgres else SQLITE)
        for name in names:
            row, start = import_module(f"tests.bench.rows.{name}"), time.monotonic()
            findings, trouble = run_row(name, row.SECONDS, run)
            broken |= bool(trouble)
            print(f"{name}: {time.monotonic() - start:.0f} s", file=sys.stderr)
            for finding in findings + ([Finding(trouble)] if trouble else []):
                what = f"{row.WHAT} ({finding.on})" if finding.on else row.WHAT
                verdict = VERDICTS[finding.met]
                table.append(f"| {what} | {row.GOAL} | {finding.figure} | {verdict} |")
    print(*table, "", computer, sep="\n")
    if asked.quick:
        print("These are `--quick` sizes, smaller than the rows say. Do not quote the figures.")
    return broken


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    sys.exit(main())
