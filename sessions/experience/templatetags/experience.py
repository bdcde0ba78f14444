"""A proposal's event in words, and a character's experience on paper."""

from typing import Any

from django import template
from django.db.models import Exists, Q

from characters.models import Experience
from sessions.core.access import SEATS, read_seat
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
    return read_ledger(read_seat(character_id))


@register.filter
def needs_a_look(character_id: str) -> bool:
    """Whether its sheet's page has more for the GM than one tap on Approve would show."""
    has_experience = Exists(Experience.objects.filter(character=character_id, removed=False))
    return SEATS.filter(Q(campaign__approvals=True) | has_experience, pk=character_id).exists()
