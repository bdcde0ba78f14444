"""Whether an event may still be undone, now that time and its characters have gone on."""

from datetime import timedelta
from functools import cached_property

from django.db.models import Q
from django.utils import timezone

from rules.actions import Right
from rules.refusals import Forbidden, Refusal
from rules.refusals import gettext_noop as _
from rules.systems import ACTIONS
from sessions.core.actions import REVEAL
from sessions.core.models import Event, Mention, Seat
from sessions.core.reversibility import gms_to_give_back, left_to_the_gm, undo_refusal
from sessions.core.rights import authorise
from sessions.core.roles import Viewer

SLIP_MINUTES = 15


def binds(event: Event) -> bool:
    """Whether a player may undo it only at once."""
    action = ACTIONS.get(event.action)
    if action is None or action.reach != "character" or not event.cast:
        return False
    return action.binds(bool(event.changes or event.cause_id))


class Standing:
    """One journal as it is now, read once for all the events that a viewer is shown."""

    def __init__(self, journal_id: str, viewer: Viewer) -> None:
        self.journal_id, self.viewer = journal_id, viewer
        self._moved_on: dict[str, int] = {}

    @cached_property
    def seats(self) -> dict[str, Seat]:
        """Without their sheets."""
        here = Q(campaign=self.journal_id) | Q(pk=self.journal_id, campaign=None)
        seats = Seat.objects.filter(here).select_related("character")
        columns = ["campaign", "session", "secret", "vetted", "since", "npc"]
        return seats.only(*columns, "character__owner", "character__archived").in_bulk()

    def require_rights(self, event: Event) -> None:
        """Those that the viewer would need to do the same today."""
        if event.kind == Event.Kind.NOTE:  # It changes no sheet, wherever its speaker has gone.
            return
        seats = [self.seats.get(character["id"]) for character in event.cast]
        if not all(seat and seat.since < event.seq for seat in seats):
            raise Refusal("moved_since", _("The character has changed campaigns since then."))
        action = ACTIONS.get(event.action)
        # A table action reaches every sheet, whoever keeps it, and so does its undo.
        if action and action.reach != "character":
            return
        for change in event.changes:
            if seat := self.seats.get(change["of"]):
                authorise(action.right if action else Right.EDIT, seat, self.viewer)
                shows = ["open"] if seat.npc else ["open", "described"]
                if change["part"] == "character" and change["field"] in shows:
                    self.viewer.require_owner(seat)

    def require_fair(self, event: Event) -> None:
        """Refuse a player what only the GM could give them by the rules."""
        action = ACTIONS.get(event.action)
        if action is None or action.reach != "character" or not event.cast:
            return
        seat = self.seats[event.cast[0]["id"]]
        if self.viewer.controls(seat) and self.viewer.runs(event.session_id):
            return
        if left_to_the_gm(event):
            raise gms_to_give_back()
        if not binds(event):
            return
        stale = timezone.now() - event.at > timedelta(minutes=SLIP_MINUTES)
        if stale or self._last_moved_on(seat.pk, event.system) > event.seq:
            raise Forbidden("gm_only", _("Play has moved on, so only the GM can undo this now."))

    def _last_moved_on(self, character_id: str, system: str) -> int:
        """The `seq` of its last roll, of a session's start or end, or of a GM's action on it."""
        if character_id not in self._moved_on:
            mentions = Mention.objects.filter(
                Q(event__kind=Event.Kind.ROLL)
                | Q(event__action__startswith="session.")
                | Q(event__action="character.approved")
                | Q(event__by_gm=True, event__action__startswith=f"{system}."),
                character_id=character_id,
                journal_id=self.journal_id,
                event__undone=False,
            ).exclude(event__action=REVEAL)
            latest = mentions.order_by("-seq").values_list("seq", flat=True).first()
            self._moved_on[character_id] = latest or 0
        return self._moved_on[character_id]


def may_undo(event: Event, viewer: Viewer) -> bool:
    """But for a later event in the way, which only the undo looks for."""
    if undo_refusal(event, viewer):
        return False
    if event.just_made or not event.cast:
        return True
    # A viewer lives for one request or one drawing, and so does what is read for it.
    kept: dict[str, Standing] = vars(viewer).setdefault("standings", {})
    standing = kept.setdefault(event.journal_id, Standing(event.journal_id, viewer))
    try:
        standing.require_rights(event)
        standing.require_fair(event)
    except Refusal:
        return False
    return True
