"""The tests' settings, with one more system: its line in the list, and its templates."""

from pathlib import Path

from rules.systems import enlist
from tests.fourth.coins import COINS
from tests.settings import *  # noqa: F403
from tests.settings import TEMPLATES

enlist(COINS)
TEMPLATES[0]["DIRS"].append(Path(__file__).parent / "templates")
