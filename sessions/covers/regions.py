"""What the screens show of covers."""

from sessions.covers.models import MAX_PITCH, Cover
from sessions.covers.operations import cover_of
from sessions.live.screens import CampaignScreen, Context, Screen


def cover(screen: CampaignScreen) -> Context:
    return {"cover": cover_of(screen.campaign.id), "max_pitch": MAX_PITCH}


def on_home(screen: Screen) -> Context:
    covers = Cover.objects.filter(campaign__members__user=screen.call.user)
    return {"pictures": dict(covers.values_list("pk", "picture"))}
