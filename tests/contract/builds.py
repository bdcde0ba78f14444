"""Approvals trust an action's word that it leaves a build alone, so every test holds it to that."""

import pytest

from rules.actions import Action
from rules.systems import SYSTEMS


@pytest.fixture(autouse=True)
def _state_actions_keep_the_build(request, monkeypatch):
    run = Action.__call__

    def watched(action, before, *rest):
        after, result = run(action, before, *rest)
        if action.changes == "state" and action.reach == "character" and after != before:
            for system in (each for each in SYSTEMS.values() if each.sheet is type(before)):
                assert system.build(after) == system.build(before), f"{action.name} builds"
        return after, result

    if "db" in request.fixturenames:
        monkeypatch.setattr(Action, "__call__", watched)
