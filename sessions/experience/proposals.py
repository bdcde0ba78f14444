"""A player proposing a change to a build, and the GM approving or declining it."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import Field

from characters.experience import MAX_AMOUNT, Differences
from characters.sizes import refuse_growth
from endpoints.answers import Answer, Listing
from endpoints.operations import Call, operation
from rules.actions import Right
from rules.builds import Difference
from rules.refusals import BadInput, NotFound, Refusal
from rules.refusals import gettext_noop as _
from rules.values import Line, Name, Value
from sessions.core.access import SEATS, find_campaign, find_seat, require_campaign
from sessions.core.answers import Logged
from sessions.core.changes import change, gauges, store_sheet
from sessions.core.journal import lock_campaign, lock_seat, record_about
from sessions.core.models import Event, Seat
from sessions.core.rights import authorise
from sessions.core.roles import Viewer
from sessions.core.rule_links import citing_rules
from sessions.core.visibility import show_own
from sessions.engine.builds import in_words, is_settled
from sessions.experience.ledger import (
    is_judge_of,
    read_ledger,
    require_available,
    require_judge_of,
    write_entry,
)
from sessions.experience.models import Proposal
from sessions.experience.quotes import Quote, action_to_propose, quote, require_only_a_build

MAX_WAITING = 20

State = Proposal.State
Cost = Annotated[int, Field(ge=0, le=MAX_AMOUNT)]


class NewProposal(Value):
    action: Name = Field(description="Such as `wod.edit_trait`.")
    input: dict[str, Any] = Field(default={}, description="The action's.")
    note: Line = ""


class Approval(Value):
    cost: Cost | None = Field(default=None, description="In place of the one proposed.")
    reason: Line = ""


class Declining(Value):
    reason: Line = ""


class Told(Value):
    """The result of each event about a proposal."""

    system: Name
    differences: Differences
    cost: Cost | None
    note: Line


class Priced(Answer):
    character: str
    text: str = Field(description="What it changes, in your language.")
    differences: list[Difference]
    cost: int | None = Field(description="Null if the rules give none: the GM may name one.")


class Offer(Priced):
    available: int


class ShownProposal(Priced):
    id: str
    character_name: str
    action: str
    input: dict[str, Any]
    note: str
    state: Literal["waiting", "approved", "declined", "withdrawn"]
    reason: str = Field(description="The GM's.")
    may_decide: bool
    created: datetime


def show_proposal(proposal: Proposal, seat: Seat, viewer: Viewer) -> ShownProposal:
    differences, waiting = proposal.read_differences(), proposal.state == State.WAITING
    stored = ("id", "action", "input", "note", "cost", "state", "reason", "created")
    return ShownProposal(
        **{name: getattr(proposal, name) for name in stored},
        character=seat.pk,
        character_name=seat.character.name,
        differences=differences,
        text=in_words(differences, seat.character.system),
        may_decide=waiting and viewer.controls(seat) and is_judge_of(seat, viewer),
    )


def waiting_in(campaign_id: str, viewer: Viewer) -> list[ShownProposal]:
    waiting = Proposal.objects.filter(campaign=campaign_id, current=True, state=State.WAITING)
    proposals = list(waiting.order_by("created"))
    seats = SEATS.in_bulk({proposal.character_id for proposal in proposals})
    pairs = ((proposal, seats[proposal.character_id]) for proposal in proposals)
    return [show_proposal(*pair, viewer) for pair in pairs if _reads(pair[1], viewer)]


def _reads(seat: Seat, viewer: Viewer) -> bool:
    return viewer.sees(seat) and viewer.reads(seat)


def _pieces(differences: Iterable[Difference]) -> list[object]:
    """A new row gets another id each time that its action is run."""
    return [(each.was and each.key, each.was, each.now) for each in differences]


def _price(call: Call, asked: NewProposal, seat: Seat, viewer: Viewer) -> tuple[Value, Quote]:
    viewer.require_owner(seat)
    require_campaign(seat)
    authorise(Right.EDIT, seat, viewer)
    if not is_settled(seat, seat.character.read_sheet()):
        message = _("The sheet is not approved yet, so change it directly.")
        raise Refusal("awaiting_approval", message)
    action = action_to_propose(seat.character.rules, asked.action)
    given = call.parse(action.input, asked.input, "input")
    with citing_rules(seat.character.system, seat.campaign_id):
        quoted = quote(action, given, seat, viewer)
        require_only_a_build(action, given, seat, viewer)
    if not quoted.differences:
        message = _("This changes nothing in the build, so it cannot be proposed.")
        raise BadInput("not_a_build", message, field="input")
    _refuse_second(seat, quoted)
    return given, quoted


def _refuse_second(seat: Seat, quoted: Quote) -> None:
    waiting = list(Proposal.objects.filter(character=seat.pk, state=State.WAITING))
    if len(waiting) >= MAX_WAITING:
        message = _("At most %(limit)s proposals can wait at once.")
        raise Refusal("too_many_proposals", message, limit=MAX_WAITING)
    keys = {each.key for each in quoted.differences}
    for others in (proposal.read_differences() for proposal in waiting):
        if keys & {each.key for each in others} or _pieces(others) == _pieces(quoted.differences):
            message = _("This already waits for the GM: %(what)s. Withdraw that first.")
            what = in_words(others, seat.character.system)
            raise Refusal("already_proposed", message, what=what)


def _log(
    call: Call, proposal: Proposal, seat: Seat, viewer: Viewer, what: str, **more: Any
) -> Event:
    proposal.save()
    note = proposal.note if what == "made" else proposal.reason
    result = {"system": seat.character.system, "differences": proposal.differences}
    result |= {"cost": proposal.cost, "note": note}
    return record_about(seat, f"proposal.{what}", call.user, viewer, result=result, **more)


def _lock_proposal(call: Call, proposal_id: str) -> tuple[Proposal, Seat, Viewer]:
    found = Proposal.objects.filter(id=proposal_id)
    if (campaign_id := found.values_list("campaign_id", flat=True).first()) is None:
        raise NotFound
    _campaign, viewer = lock_campaign(call.user, campaign_id)
    proposal = found.first()
    seat = proposal and SEATS.filter(pk=proposal.character_id, campaign=campaign_id).first()
    if not (proposal and seat and _reads(seat, viewer)):
        raise NotFound
    return proposal, seat, viewer


def _require_waiting(proposal: Proposal) -> None:
    if proposal.state != State.WAITING:
        raise Refusal("already_decided", _("This proposal no longer waits."))


def _lock_to_decide(call: Call, proposal_id: str) -> tuple[Proposal, Seat, Viewer]:
    proposal, seat, viewer = _lock_proposal(call, proposal_id)
    viewer.require_gm(seat.session_id)
    require_judge_of(seat, viewer)
    _require_waiting(proposal)
    return proposal, seat, viewer


@operation("POST characters/{character_id}/proposals/preview/", tag="experience", writes=False)
def preview_proposal(call: Call, asked: NewProposal, character_id: str) -> Offer:
    """What a proposal would change and cost, or why it would be refused. Nothing is stored."""
    seat, viewer = find_seat(call.user, character_id)
    _given, quoted = _price(call, asked, seat, viewer)
    return Offer(
        character=seat.pk,
        text=in_words(quoted.differences, seat.character.system),
        differences=quoted.differences,
        cost=quoted.cost,
        available=read_ledger(seat).available,
    )


@operation("POST characters/{character_id}/proposals/", status=201, tag="experience")
def propose(call: Call, asked: NewProposal, character_id: str) -> ShownProposal:
    """Ask the GM for an action that changes your character's build. Its cost is held at once."""
    seat, viewer = lock_seat(call.user, character_id)
    given, quoted = _price(call, asked, seat, viewer)
    require_available(seat, quoted.cost or 0)
    proposal = Proposal(
        campaign_id=seat.journal_id,
        character_id=seat.pk,
        action=asked.action,
        input=given.model_dump(mode="json", exclude_unset=True, exclude={"base"}),
        differences=[each.model_dump(mode="json") for each in quoted.differences],
        note=asked.note,
        cost=quoted.cost,
    )
    _log(call, proposal, seat, viewer, "made")
    return show_proposal(proposal, seat, viewer)


@operation("GET campaigns/{campaign_id}/proposals/", page="campaign", tag="experience")
def list_proposals(call: Call, campaign_id: str) -> Listing[ShownProposal]:
    """Those that wait, of the characters whose sheets you may read. Oldest first."""
    campaign, viewer = find_campaign(call.user, campaign_id)
    return Listing(results=waiting_in(campaign.id, viewer))


def _as_proposed(proposal: Proposal, seat: Seat, viewer: Viewer) -> Value:
    """The sheet after its action, if that still does just what the GM was shown."""
    action = action_to_propose(seat.character.rules, proposal.action)
    message = _("The sheet has changed since, and this proposal no longer fits it. Decline it.")
    try:
        quoted = quote(action, action.input.model_validate(proposal.input), seat, viewer)
    except Refusal:
        raise Refusal("no_longer_fits", message) from None
    if _pieces(quoted.differences) != _pieces(proposal.read_differences()):
        raise Refusal("no_longer_fits", message)
    return quoted.sheet


@operation("POST proposals/{proposal_id}/approve/", status=201, tag="experience")
def approve_proposal(call: Call, asked: Approval, proposal_id: str) -> Logged:
    """Take its action, and spend the experience. Undoing the event refunds it. GM only."""
    proposal, seat, viewer = _lock_to_decide(call, proposal_id)
    before, after = seat.character.read_sheet(), _as_proposed(proposal, seat, viewer)
    held, cost = proposal.cost or 0, proposal.cost if asked.cost is None else asked.cost
    if (cost or 0) > held:
        Proposal.objects.filter(id=proposal.id).update(cost=None)  # What it held is free again.
        require_available(seat, cost or 0, "cost")
    changes = store_sheet(seat, before, after)
    for each in changes:
        refuse_growth(seat.character.stored_sheet, each["before"], each["after"])
    changes.append(change("proposal", proposal.id, "state", State.WITHDRAWN, State.APPROVED))
    if cost:
        bought = {"amount": cost, "bought": proposal.differences}
        changes.append(write_entry(seat, call.user.id, seat.session, **bought))
    proposal.state, proposal.cost, proposal.reason = State.APPROVED, cost, asked.reason
    proposal.current = not viewer.owns(seat)
    told = {"changes": changes, "gauges": gauges(seat, before)}
    return Logged(event=show_own(_log(call, proposal, seat, viewer, "approved", **told), viewer))


@operation("POST proposals/{proposal_id}/decline/", status=201, tag="experience")
def decline_proposal(call: Call, asked: Declining, proposal_id: str) -> Logged:
    """Say no, and why. What it held is free again. GM only."""
    proposal, seat, viewer = _lock_to_decide(call, proposal_id)
    proposal.state, proposal.reason = State.DECLINED, asked.reason
    proposal.current = not viewer.owns(seat)
    return Logged(event=show_own(_log(call, proposal, seat, viewer, "declined"), viewer))


@operation("DELETE proposals/{proposal_id}/", tag="experience")
def withdraw_proposal(call: Call, proposal_id: str) -> None:
    """Take back your proposal while it waits. What it held is free again."""
    proposal, seat, viewer = _lock_proposal(call, proposal_id)
    viewer.require_owner(seat)
    _require_waiting(proposal)
    proposal.state, proposal.current = State.WITHDRAWN, False
    _log(call, proposal, seat, viewer, "withdrawn")


@operation("POST proposals/{proposal_id}/acknowledge/", tag="experience")
def acknowledge_proposal(call: Call, proposal_id: str) -> None:
    """Take the GM's answer to your proposal out of your inbox."""
    proposal, seat, viewer = _lock_proposal(call, proposal_id)
    viewer.require_owner(seat)
    proposal.current = proposal.state == State.WAITING
    proposal.save(update_fields=["current"])


def drop_proposals(seat: Seat) -> None:
    current = Proposal.objects.filter(character=seat.pk, current=True)
    current.filter(state=State.WAITING).update(state=State.WITHDRAWN)
    current.update(current=False)
