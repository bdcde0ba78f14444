"""Drawing one entry of the log."""

from sessions.core.models import Campaign
from sessions.core.roles import Viewer
from sessions.core.shown import ShownEvent
from sessions.live.templatetags.fragments import cached_fragment

# A run is counted no further than this.
MANY = 100


def draw_entry(event: ShownEvent, viewer: Viewer, system: str, folded: int = 0) -> str:
    """`folded` earlier events of its run are left out, and a link leads to them."""
    roster = viewer.roster
    return cached_fragment(
        "log/entries.html#entry",
        event=event,
        campaign=roster and Campaign(id=roster.campaign_id, system=system),
        system=system,
        portrait=roster and event.characters and roster.portraits.get(event.characters[0]),
        folded=min(folded, MANY),
    )
