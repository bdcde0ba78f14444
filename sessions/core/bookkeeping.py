"""Telling the story from the bookkeeping around it."""

from functools import cache

from django.db.models import Q

from rules.actions import Right
from rules.systems import ACTIONS
from sessions.core.actions import REVEAL, UNDO
from sessions.core.feature import features


@cache
def is_bookkeeping(key: str) -> bool:
    """Of an event's action. Editing a sheet is; a roll, a Wound or a note is not."""
    if action := ACTIONS.get(key):
        edits = action.right in (Right.EDIT, Right.CORRECT) and not action.throws
        return edits or action.creation or action.quiet
    names = {key, key.partition(".")[0]}
    return any(names.intersection(feature.bookkeeping) for feature in features())


@cache
def in_the_story() -> Q:
    """The same for a query, which also leaves out undos and what they undid."""
    named = [name for feature in features() for name in feature.bookkeeping]
    left_out = Q(action__in=[UNDO, *named, *filter(is_bookkeeping, ACTIONS)])
    left_out |= Q(action=REVEAL, cause__undone=True)
    for word in named:
        left_out |= Q() if "." in word else Q(action__startswith=f"{word}.")
    return Q(undone=False) & ~left_out
