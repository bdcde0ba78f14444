"""The systems that the app plays."""

from rules.actions import Action
from rules.ghouls import GHOULS
from rules.results import Result
from rules.system import System
from rules.two_d6 import TWO_D6
from rules.wod import WOD

SYSTEMS: dict[str, System] = {}
ACTIONS: dict[str, Action] = {}
RESULTS: dict[str, type[Result]] = {}


def enlist(*systems: System) -> None:
    for system in systems:
        SYSTEMS[system.key] = system
        ACTIONS.update({system.key_of(action): action for action in system.actions})
        RESULTS.update(system.results)


enlist(GHOULS, TWO_D6, WOD)
