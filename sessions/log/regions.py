"""What the screens show of the log."""

from django.db.models import OuterRef, Subquery

from sessions.core.log import Log
from sessions.core.models import Journal, Member
from sessions.core.roles import Roster, Viewer
from sessions.live.screens import CampaignScreen, Context, Screen, SheetScreen
from sessions.log.latest import latest_events
from sessions.log.reading import position_in

COUNTED_ON_HOME = 12


def on_dashboard(screen: CampaignScreen) -> Context:
    log = Log(screen.campaign.id, screen.session_id)
    return {"latest": latest_events(log, 20, screen.campaign.system, screen.viewer)}


def on_sheet(screen: SheetScreen) -> Context:
    seat, history = screen.seat, "history" in screen.call.request.GET
    log = (
        Log(seat.journal_id, character_id=seat.pk)
        if history
        else Log(seat.journal_id, screen.session_id)
    )
    latest = latest_events(log, 10, seat.character.system, screen.viewer)
    return {"history": history, "latest": latest}


def unread_on_sheet(screen: SheetScreen) -> Context:
    if screen.seat.campaign_id is None:
        return {}
    return {"position": position_in(Log(screen.seat.journal_id, screen.session_id), screen.viewer)}


def unread_on_home(screen: Screen) -> Context:
    user = screen.call.user
    newest = Journal.objects.filter(id=OuterRef("campaign_id")).values("last_seq")
    behind = Member.objects.filter(user=user, read__lt=Subquery(newest)).order_by("-id")
    campaigns = behind.values_list("campaign_id", flat=True)[:COUNTED_ON_HOME]
    viewers = {pk: Viewer(user.id, Roster(pk)) for pk in campaigns}
    return {"unread": {pk: position_in(Log(pk), viewer).unread for pk, viewer in viewers.items()}}
