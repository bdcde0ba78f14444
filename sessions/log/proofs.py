"""A public roll for anyone who has its link, if the GM allows that."""

from datetime import datetime

from django.urls import reverse
from pydantic import Field

from endpoints.answers import Answer
from endpoints.operations import Call, operation
from rules.dice import Die
from rules.refusals import NotFound
from sessions.archive.placeholders import is_placeholder
from sessions.core.actions import REVEAL
from sessions.core.event_text import what_happened, who
from sessions.core.models import Campaign, Event
from sessions.core.roles import Roster
from sessions.core.shown import ShownEvent
from sessions.core.visibility import show_event


class Proof(Answer):
    campaign_name: str
    seq: int
    at: datetime
    who: str
    text: str = Field(description="What was rolled and what came of it, in your language.")
    dice: list[Die]
    hand_rolled: bool = Field(description="Somebody typed the faces in.")
    undone: bool
    vouched: bool = Field(
        description="It was logged here. False if it may have come from an archive."
    )


def _as_anyone_sees(event: Event, campaign: Campaign | None) -> ShownEvent | None:
    if campaign and campaign.proofs and event.kind == Event.Kind.ROLL and event.action != REVEAL:
        return show_event(event, Roster(campaign.id).spectator(), nested=True)
    return None


def proof_path(event: ShownEvent, campaign: Campaign | None) -> str:
    """Empty if the event has no proof."""
    if not (campaign and campaign.proofs and event.kind == Event.Kind.ROLL):
        return ""
    shown = _as_anyone_sees(Event.objects.get(id=event.id), campaign)
    return reverse("proof", args=[event.id]) if shown else ""


def find_proof(event_id: str) -> tuple[Proof, ShownEvent, Campaign]:
    event = Event.objects.select_related("actor").filter(id=event_id).first()
    campaign = Campaign.objects.filter(id=event.journal_id).first() if event else None
    if not (event and campaign and (shown := _as_anyone_sees(event, campaign))):
        raise NotFound
    proof = Proof(
        **{name: getattr(shown, name) for name in ("seq", "at", "dice", "hand_rolled", "undone")},
        campaign_name=campaign.name,
        who=who(shown),
        text=what_happened(shown),
        # Anyone can edit an archive. Its people become placeholders, or are left out.
        vouched=event.actor is not None and not is_placeholder(event.actor, campaign.id),
    )
    return proof, shown, campaign


@operation("GET proofs/{event_id}/", page="proof", public=True, tag="log")
def get_proof(call: Call, event_id: str) -> Proof:
    """One public roll of a campaign that has `proofs` on. It needs no login."""
    return find_proof(event_id)[0]
