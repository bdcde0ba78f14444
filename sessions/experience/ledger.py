"""What a character has earned, spent and has held, and writing a line of that."""

from datetime import datetime
from typing import Any

from django.db.models import Sum
from pydantic import Field

from characters.experience import MAX_ENTRIES, ledger_of, line_of
from characters.models import Experience
from endpoints.answers import Answer
from rules.builds import Difference
from rules.refusals import Forbidden, Refusal
from rules.refusals import gettext_noop as _
from sessions.core.changes import Change, change
from sessions.core.models import GameSession, Seat
from sessions.core.roles import Viewer
from sessions.engine.builds import in_words
from sessions.experience.models import Proposal


class ShownEntry(Answer):
    id: str
    amount: int = Field(description="Negative for what was spent, and for a correction.")
    reason: str = Field(description="For a purchase, what was bought.")
    purchase: bool
    session: str | None
    session_title: str
    giver: str | None
    giver_name: str
    elsewhere: bool = Field(description="It is from outside the character's present campaign.")
    campaign_name: str
    at: datetime


class Ledger(Answer):
    earned: int
    spent: int
    held: int = Field(description="By proposals that wait.")
    available: int
    brought: int = Field(description="How much of `earned` is from outside its present campaign.")
    results: list[ShownEntry] = Field(description="Oldest first.")
    next: None = None


def _show(entry: Experience, seat: Seat, titles: dict[str, str]) -> ShownEntry:
    elsewhere = seat.campaign_id is not None and entry.campaign != seat.campaign_id
    bought = [Difference.model_validate(each) for each in entry.bought]
    return ShownEntry(
        id=entry.id,
        amount=-entry.amount if bought else entry.amount,
        reason=in_words(bought, seat.character.system) if bought else entry.reason,
        purchase=bool(bought),
        session=entry.session if entry.session in titles else None,
        session_title=titles.get(entry.session, entry.session_title),
        giver=None if elsewhere else entry.giver_id,
        giver_name=line_of(entry)["giver_name"],
        elsewhere=elsewhere,
        campaign_name=entry.campaign_name,
        at=entry.at,
    )


def read_ledger(seat: Seat) -> Ledger:
    entries, titles, held = ledger_of(seat.pk), {}, 0
    if entries:
        named = [entry.session for entry in entries if entry.session]
        sessions = GameSession.objects.filter(campaign=seat.campaign_id, id__in=named)
        titles = dict(sessions.values_list("id", "title"))
        waiting = Proposal.objects.filter(character=seat.pk, state=Proposal.State.WAITING)
        held = waiting.aggregate(held=Sum("cost"))["held"] or 0
    shown = [_show(entry, seat, titles) for entry in entries]
    earned = sum(each.amount for each in shown if not each.purchase)
    spent = -sum(each.amount for each in shown if each.purchase)
    brought = sum(each.amount for each in shown if each.elsewhere and not each.purchase)
    totals = {"earned": earned, "spent": spent, "held": held, "brought": brought}
    return Ledger(**totals, available=earned - spent - held, results=shown)


def require_available(seat: Seat, amount: int, field: str | None = None) -> None:
    """Under the journal's lock, so that two requests never spend the same experience."""
    if amount > 0 and amount > (available := read_ledger(seat).available):
        message = _(
            "That takes %(amount)s experience, and %(name)s has %(available)s that is not spent "
            "or held."
        )
        told = {"amount": amount, "available": available, "name": seat.character.name}
        raise Refusal("not_enough_experience", message, field=field, extra=None, **told)


def is_judge_of(seat: Seat, viewer: Viewer) -> bool:
    """A GM is not the judge of a character that they play, while there is another to be."""
    return not (viewer.owns(seat) and not seat.npc and viewer.has_co_gms)


def require_judge_of(seat: Seat, viewer: Viewer) -> None:
    if not is_judge_of(seat, viewer):
        message = _("%(name)s is your own character, so another GM must do this.")
        raise Forbidden("own_character", message, name=seat.character.name)


def write_entry(seat: Seat, giver_id: str, session: GameSession | None, **fields: Any) -> Change:
    """Gives the change by which an undo takes the line back."""
    if Experience.objects.filter(character=seat.pk, removed=False).count() >= MAX_ENTRIES:
        message = _("A ledger holds at most %(limit)s lines.")
        raise Refusal("ledger_full", message, limit=MAX_ENTRIES)
    if seat.campaign:
        fields |= {"campaign": seat.campaign.id, "campaign_name": seat.campaign.name}
    if session:
        fields |= {"session": session.id, "session_title": session.title}
    entry = Experience.objects.create(character_id=seat.pk, giver_id=giver_id, **fields)
    return change("experience", entry.id, "removed", True, False)
