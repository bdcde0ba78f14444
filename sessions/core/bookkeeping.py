"""Telling the story from the bookkeeping around it."""

from functools import cache

from rules.actions import Right
from rules.systems import ACTIONS
from sessions.core.feature import features


@cache
def is_bookkeeping(key: str) -> bool:
    """Of an event's action. Editing a sheet is; a roll, a Wound or a note is not."""
    if action := ACTIONS.get(key):
        edits = action.right in (Right.EDIT, Right.CORRECT) and not action.throws
        return edits or action.creation or action.quiet
    names = {key, key.partition(".")[0]}
    return any(names.intersection(feature.bookkeeping) for feature in features())
