"""A proposal's event in words, and a character's experience on paper."""

from typing import Any

from django import template

from sessions.core.access import SEATS
from sessions.engine.builds import in_words
from sessions.experience.ledger import Ledger, read_ledger
from sessions.experience.proposals import Told

register = template.Library()


@register.filter
def proposed(result: dict[str, Any]) -> str:
    told = Told.model_validate(result)
    return in_words(told.differences, told.system)


@register.simple_tag
def ledger_of(character_id: str) -> Ledger:
    """For a page that has already let its viewer read the sheet."""
    return read_ledger(SEATS.get(pk=character_id))
