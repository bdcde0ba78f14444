"""Rolls that a player has set up once and named."""

from typing import Any

from pydantic import Field

from rules.actions import Action
from rules.refusals import BadInput
from rules.refusals import gettext_noop as _
from rules.system import System
from rules.values import Item, Name

MAX_SAVED = 30
# Each of these belongs to one throw. A saved roll's name is its label.
NOT_SAVED = {"label", "faces", "request"}


class SavedRoll(Item):
    name: Name
    action: Name = Field(description="Such as `ghouls.check`.")
    input: dict[str, Any] = Field(default={}, description="Send it to the action, or to its odds.")


def can_be_saved(action: Action) -> bool:
    """One that follows or answers another roll makes no sense by itself."""
    alone = not (action.follows or action.answers or action.creation)
    return action.throws and action.odds is not None and alone


def action_to_save(system: System, key: str) -> Action:
    for action in filter(can_be_saved, system.actions):
        if system.key_of(action) == key:
            return action
    raise BadInput("not_savable", _("This kind of roll cannot be saved."), field="action")
