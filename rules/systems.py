"""The systems that the app plays."""

from rules.ghouls import GHOULS

SYSTEMS = {system.key: system for system in [GHOULS]}

ACTIONS = {
    system.key_of(action): action for system in SYSTEMS.values() for action in system.actions
}

RESULTS = {key: result for system in SYSTEMS.values() for key, result in system.results.items()}
