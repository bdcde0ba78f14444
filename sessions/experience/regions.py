"""What the screens show of experience and proposals."""

from characters.models import Experience
from sessions.core.access import SEATS
from sessions.engine.availability import TableAvailability
from sessions.experience.awards import who_came
from sessions.experience.ledger import is_judge_of, read_ledger
from sessions.experience.models import Proposal
from sessions.experience.proposals import show_proposal, waiting_in
from sessions.live.screens import CampaignScreen, Context, SheetScreen


def on_sheet(screen: SheetScreen) -> Context:
    seat, viewer = screen.seat, screen.viewer
    if seat.npc or not viewer.reads(seat):
        return {}
    current = Proposal.objects.filter(character=seat.pk, current=True).order_by("created")
    proposals = [show_proposal(each, seat, viewer) for each in current] if seat.campaign_id else []
    return {
        "ledger": read_ledger(seat),
        "may_award": viewer.controls(seat) and is_judge_of(seat, viewer),
        "proposals": [each for each in proposals if each.state == "waiting" or viewer.owns(seat)],
    }


def queue(screen: CampaignScreen) -> Context:
    waiting = waiting_in(screen.campaign.id, screen.viewer) if screen.viewer.gm else []
    proposals = [proposal for proposal in waiting if proposal.may_decide]
    seats = SEATS.in_bulk({proposal.character for proposal in proposals if proposal.cost is None})
    free = {pk: read_ledger(seat).available for pk, seat in seats.items()}
    return {"proposals": proposals, "free": free}


def on_recap(screen: CampaignScreen) -> Context:
    campaign, session, viewer = screen.campaign, screen.session, screen.viewer
    if session is None or not viewer.runs(session.id):
        return {}
    came = who_came(session, viewer)
    awards = Experience.objects.filter(
        character__seat__campaign=campaign, campaign=campaign.id, removed=False
    )
    awarded = awards.filter(session=session.id, bought=[]).exists()
    in_use = campaign.approvals or awarded or awards.exists()
    return {
        "came": [seat.character for seat in came],
        "to_award": [seat.character for seat in came if is_judge_of(seat, viewer)],
        "awarded": awarded,
        # It is in the menu for a group that has never used it.
        "in_use": in_use,
        "offered": session.ended and not awarded and in_use,
        "table_offers": TableAvailability(campaign, None, viewer),
    }
