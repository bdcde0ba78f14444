"""What the screens show of characters."""

from endpoints.bodies import query
from sessions.core.access import SEATS
from sessions.core.models import Campaign, Member, Seat
from sessions.core.namesakes import labels_of
from sessions.live.screens import CampaignScreen, Context, Screen, SheetScreen
from sessions.party.live import is_a_row
from sessions.party.reviews import changed_while_away
from sessions.party.roster import Sorting, roster_of


def on_home(screen: Screen) -> Context:
    user = screen.call.user
    seats = SEATS.filter(character__owner=user, npc=False).order_by("-character__created")
    campaigns = list(Member.objects.filter(user=user).values_list("campaign_id", flat=True)[:2])
    return {
        "seats": [seat for seat in seats if not seat.character.archived],
        "archive": [seat for seat in seats if seat.character.archived],
        "only_campaign": campaigns[0] if len(campaigns) == 1 else None,
    }


def own_characters(screen: CampaignScreen) -> Context:
    user = screen.call.user
    lone = SEATS.filter(campaign=None, character__owner=user, character__archived=False)
    return {
        "mine": [each for each in screen.party if each.owner == user.id and not each.npc],
        "bringable": lone.filter(character__system=screen.campaign.system),
    }


def roster(screen: CampaignScreen) -> Context:
    sort = screen.call.parse(Sorting, query(screen.call.request, ["sort"])).sort
    rows = roster_of(screen.campaign, screen.seats, screen.viewer, sort)
    return {
        "sort": sort,
        "roster": [row for row in rows if not row.archived],
        "archive": [row for row in rows if row.archived],
    }


def cards(screen: CampaignScreen) -> Context:
    groups: dict[str, list[Seat]] = {}
    for seat in screen.watched:
        if seat.group:
            groups.setdefault(seat.group, []).append(seat)
    here = {seat.pk for seat in screen.watched}
    elsewhere = (each for each in screen.party if each.id not in here and not each.session)
    return {
        "groups": groups,
        "carded": [seat for seat in screen.watched if not is_a_row(seat)],
        "rows": [seat for seat in screen.watched if is_a_row(seat)],
        "unapproved": [each for each in elsewhere if not (each.approved or each.sent_back)],
    }


def review(screen: SheetScreen) -> Context:
    seat, viewer = screen.seat, screen.viewer
    if seat.character.archived or not viewer.can_edit(seat):
        return {}
    if seat.approved:
        return {"just_approved": seat.just_approved and viewer.owns(seat)}
    return {"in_review": True, "changed": changed_while_away(seat)}


def standing(screen: SheetScreen) -> Context:
    """Where the character can be brought, or to whom it can be given."""
    seat, user = screen.seat, screen.call.user
    if seat.campaign is None:
        joinable = Campaign.objects.filter(members__user=user, system=seat.character.system)
        return {"joinable": joinable.order_by("name")}
    if screen.viewer.owns(seat) and screen.viewer.controls(seat):
        labels = labels_of(seat.campaign.members.select_related("user"))
        return {"recipients": {member: labels[member] for member in labels if member != user.id}}
    return {}
