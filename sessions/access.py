"""Who someone is at a table. What they cannot see is reported as missing."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import QuerySet

from accounts.models import User
from doors.prepared import Prepared
from rules.refusals import BadInput, Forbidden, NotFound, Refusal
from rules.refusals import gettext_noop as _
from sessions.models import Attendance, Campaign, GameSession, Member, Seat, Secret

SEATS = Seat.objects.select_related("character__owner", "campaign", "session", "last_roll")
WHOLE_CAMPAIGN = "all"


_SEAT = Prepared(lambda character_id: SEATS.filter(pk=character_id))
_CAMPAIGN = Prepared(lambda campaign_id: Campaign.objects.filter(id=campaign_id))


@Prepared
def _roles(campaign_id: str) -> QuerySet[Member, Any]:
    return Member.objects.filter(campaign_id=campaign_id).values_list("user_id", "gm")


@Prepared
def _owners(campaign_id: str) -> QuerySet[Seat, Any]:
    return Seat.objects.filter(campaign_id=campaign_id).values_list(
        "pk", "character__owner", "open"
    )


@Prepared
def _seats_of(campaign_id: str) -> QuerySet[Seat]:
    seats = Seat.objects.select_related("character__owner", "session", "last_roll__actor")
    return seats.filter(campaign_id=campaign_id).order_by("character__created")


class Roster:
    """A campaign's roles. Each part is read when first needed, once for any number of viewers."""

    def __init__(self, campaign_id: str) -> None:
        self.campaign_id = campaign_id

    @cached_property
    def is_gm(self) -> dict[str, bool]:
        return dict(_roles.rows(self.campaign_id))

    @cached_property
    def sheets(self) -> dict[str, tuple[str, bool]]:
        """Each character's owner, and whether they have opened it to the table."""
        rows = _owners.rows(self.campaign_id)
        return {character: (owner, opened) for character, owner, opened in rows}

    @cached_property
    def sessions(self) -> dict[str, str | None]:
        """Each character's running session."""
        return dict(
            Seat.objects.filter(campaign_id=self.campaign_id).values_list("pk", "session_id")
        )

    @cached_property
    def gms_playing(self) -> set[tuple[str, str]]:
        """(user, session) wherever a GM brought a character to a session that another GM runs."""
        gms = [user for user, gm in self.is_gm.items() if gm]
        if len(gms) < 2:
            return set()
        sessions = GameSession.objects.filter(campaign_id=self.campaign_id)
        running = set(sessions.filter(gms__in=gms).values_list("gms", "id"))
        came = Attendance.objects.filter(session__campaign_id=self.campaign_id, player__in=gms)
        led = {session for _gm, session in running}
        return {
            (user, session)
            for user, session in came.values_list("player_id", "session_id")
            if session in led and (user, session) not in running
        }

    @cached_property
    def secrets(self) -> dict[str, Secret]:
        return Secret.objects.filter(campaign_id=self.campaign_id).in_bulk()

    def onlooker(self) -> "Viewer":
        """Someone at the table with no character, such as its chat."""
        return Viewer("onlooker", self)

    def viewer(self, user_id: str) -> "Viewer":
        if user_id not in self.is_gm:
            raise NotFound
        return Viewer(user_id, self)


@dataclass(frozen=True)
class Viewer:
    """A member of a campaign or, with no roster, the owner of a lone character."""

    user_id: str
    roster: Roster | None

    @property
    def gm(self) -> bool:
        return self.roster is None or self.roster.is_gm.get(self.user_id, False)

    @property
    def has_co_gms(self) -> bool:
        return self.roster is not None and sum(self.roster.is_gm.values()) > 1

    def runs(self, session_id: str | None) -> bool:
        """Whether they have a GM's powers over what happens in this session, or outside any."""
        if self.roster is None or session_id is None or not self.gm:
            return self.gm
        return (self.user_id, session_id) not in self.roster.gms_playing

    def knows(self, secret_id: str | None, session_id: str | None) -> bool:
        """A secret is its author's, and once shared also that of the GMs of where it is."""
        if secret_id is None or self.roster is None:
            return True
        secret = self.roster.secrets[secret_id]
        return secret.author_id == self.user_id or (secret.shared and self.runs(session_id))

    def is_shared(self, secret_id: str | None) -> bool:
        return bool(self.roster and secret_id and self.roster.secrets[secret_id].shared)

    def sees(self, seat: Seat) -> bool:
        return self.knows(seat.secret_id, seat.session_id)

    def controls(self, seat: Seat) -> bool:
        return self.runs(seat.session_id) and self.sees(seat)

    def owns(self, seat: Seat) -> bool:
        return seat.character.owner_id == self.user_id

    def reads(self, seat: Seat) -> bool:
        return self.owns(seat) or seat.open or self.controls(seat)

    def reads_past_of(self, character_id: str, owner_then: str, session_id: str | None) -> bool:
        if owner_then == self.user_id or self.roster is None:
            return True
        if self.runs(session_id) and not self._plays_beside(character_id):
            return True
        owner, opened = self.roster.sheets.get(character_id, (owner_then, False))
        return opened or owner == self.user_id

    def _plays_beside(self, character_id: str) -> bool:
        """A GM who plays in a session must not learn its sheets from their older events."""
        if self.roster is None or not self.roster.gms_playing:
            return False
        return not self.runs(self.roster.sessions.get(character_id))

    def require_gm(self, session_id: str | None = None) -> None:
        if not self.runs(session_id):
            raise Forbidden("gm_only", _("Only the GM can do this."))

    def require_keeper(self, seat: Seat) -> None:
        if not (self.owns(seat) or self.controls(seat)):
            raise Forbidden("not_yours", _("Only the character's owner or the GM can do this."))

    def require_owner(self, seat: Seat) -> None:
        if not self.owns(seat):
            raise Forbidden("owner_only", _("Only the character's owner can do this."))


def refuse_archived(seat: Seat) -> None:
    if seat.character.archived:
        raise Refusal("archived", _("The character is archived. Restore it first."))


def refuse_hidden(seat: Seat) -> None:
    if seat.secret_id:
        raise Refusal(
            "hidden", _("%(name)s is hidden. Reveal the character first."), name=seat.character.name
        )


def require_campaign(seat: Seat) -> Campaign:
    if seat.campaign is None:
        raise Refusal("no_campaign", _("The character is not in a campaign."))
    return seat.campaign


def seats_in(campaign: Campaign, viewer: Viewer) -> list[Seat]:
    """The characters that the viewer knows of, oldest first."""
    seats = [seat for seat in _seats_of.all(campaign.id) if viewer.sees(seat)]
    for seat in seats:
        seat.campaign = campaign
    return seats


def chosen_seats(campaign_id: str, viewer: Viewer, ids: list[str], field: str) -> list[Seat]:
    seats = SEATS.filter(campaign_id=campaign_id).in_bulk(ids)
    if len(seats) != len(ids) or not all(map(viewer.sees, seats.values())):
        message = _("No such character is in this campaign.")
        raise BadInput("unknown_character", message, field=field)
    for seat in seats.values():
        refuse_archived(seat)
    return [seats[character_id] for character_id in ids]


def find_campaign(user: User, campaign_id: str) -> tuple[Campaign, Viewer]:
    viewer = Roster(campaign_id).viewer(user.id)
    if (campaign := _CAMPAIGN.first(campaign_id)) is None:
        raise NotFound
    return campaign, viewer


def find_seat(user: User, character_id: str) -> tuple[Seat, Viewer]:
    seat = _SEAT.first(character_id)
    if seat and seat.campaign_id:
        viewer = Roster(seat.campaign_id).viewer(user.id)
        if viewer.sees(seat):
            return seat, viewer
    elif seat and seat.character.owner_id == user.id:
        return seat, Viewer(user.id, None)
    raise NotFound


def find_session(user: User, session_id: str) -> tuple[GameSession, Viewer]:
    session = GameSession.objects.filter(id=session_id).first()
    if session is None:
        raise NotFound
    return session, Roster(session.campaign_id).viewer(user.id)


def session_of(campaign: Campaign, session_id: str | None) -> GameSession | None:
    """The session that a `?session=` names."""
    if not session_id:
        return None
    if session := campaign.sessions.filter(id=session_id).first():
        return session
    raise NotFound


def usual_session(campaign: Campaign, viewer: Viewer, asked: str | None) -> GameSession | None:
    """The one asked for, or else the running session that the viewer leads or plays in."""
    if asked:
        return None if asked == WHOLE_CAMPAIGN else session_of(campaign, asked)
    running = campaign.sessions.filter(state=GameSession.State.RUNNING).order_by("-opened")
    return (
        running.filter(gms=viewer.user_id).first()
        or running.filter(seats__character__owner=viewer.user_id).first()
    )


def open_session_for(campaign: Campaign, viewer: Viewer, asked: str | None) -> str | None:
    """The id of the usual session, for something to be added to it."""
    session = usual_session(campaign, viewer, asked)
    if session and session.ended:
        raise Refusal("session_ended", _("The session has ended."))
    return session.id if session else None
