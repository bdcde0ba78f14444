"""Listing a system's actions, and its refusals' codes, under the rule that each comes from."""

from collections.abc import Mapping, Sequence

from rules.actions import Action

# The keys are the ids of sections in the system's reference.html.
Topics = Mapping[str, Sequence[Action | str]]


def actions_in(topics: Topics) -> list[Action]:
    return [entry for entries in topics.values() for entry in entries if isinstance(entry, Action)]


def index_of(topics: Topics) -> dict[str, str]:
    """The topic of each action's name and of each code."""
    return {
        entry.name if isinstance(entry, Action) else entry: topic
        for topic, entries in topics.items()
        for entry in entries
    }
