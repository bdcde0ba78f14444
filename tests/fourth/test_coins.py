import re
import subprocess
import sys

from tests.server import ROOT, environment


def test_a_new_system_passes_the_contract_with_no_change_to_the_app(tmp_path):
    # In a process of its own, because routes are made from the systems once, at start-up.
    command = [sys.executable, "-m", "pytest", "tests/contract", "--ds=tests.fourth.settings"]
    done = subprocess.run(
        [*command, "-k", "coins", "-q", "-p", "no:cacheprovider"],
        cwd=ROOT,
        env=environment(tmp_path),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert int(re.search(r"(\d+) passed", done.stdout)[1]) >= 10
