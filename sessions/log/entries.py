"""Drawing one entry of the log."""

from functools import lru_cache

from sessions.core.models import Campaign
from sessions.core.roles import Viewer
from sessions.core.shown import ShownEvent
from sessions.live.templatetags.fragments import drawn_once, fragment_key, unless_kept

ENTRY, UNDO, UNDO_PLACE = "log/entries.html#entry", "log/entries.html#undo", "<!--undo-->"
# A run is counted no further than this.
MANY = 100


@lru_cache(maxsize=1024)
def _campaign(campaign_id: str, system: str) -> Campaign:
    """All that an entry needs of it, with no query."""
    return Campaign(id=campaign_id, system=system)


def draw_entry(event: ShownEvent, viewer: Viewer, system: str, folded: int = 0) -> str:
    """`folded` earlier events of its run are left out, and a link leads to them."""
    roster = viewer.roster
    values: dict[str, object] = {
        # Undo is put in afterwards, so that the GM and the roller share the rest.
        "event": event.model_copy(update={"may_undo": False}) if event.may_undo else event,
        "campaign": roster and _campaign(roster.campaign_id, system),
        "system": system,
        "portrait": roster and event.characters and roster.portraits.get(event.characters[0]),
        "folded": min(folded, MANY),
    }
    key = fragment_key(ENTRY, values)
    own_key = f"{key}-undo" if event.may_undo else key

    def draw() -> str:
        undo = drawn_once(own_key, UNDO, values) if event.may_undo else ""
        return drawn_once(key, ENTRY, values).replace(UNDO_PLACE, undo, 1)

    return unless_kept(own_key, draw)
