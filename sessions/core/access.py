"""Finding things for a viewer. What they may not see is reported as missing."""

from accounts.models import User
from characters.models import Character
from endpoints.execute import on_page
from endpoints.joins import Join
from rules.refusals import BadInput, NotFound, Refusal
from rules.refusals import gettext_noop as _
from sessions.core.models import Campaign, Event, GameSession, Member, Seat
from sessions.core.roles import Roster, Viewer

SEATS = Seat.objects.select_related("character__owner", "campaign", "session")
SEAT = Join(
    Seat,
    character=Join(Character, owner=Join(User)),
    campaign=Join(Campaign),
    session=Join(GameSession),
    last_roll=Join(Event),
)
_CAMPAIGN = Join(Campaign)
WHOLE_CAMPAIGN = "all"


def read_seat(character_id: str) -> Seat:
    """For a caller that has already checked who may see it."""
    if (seat := SEAT.one(character_id=character_id)) is None:
        raise Seat.DoesNotExist
    return seat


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
    seats = campaign.seats.select_related("character__owner", "session", "last_roll__actor")
    return sorted(filter(viewer.sees, seats), key=lambda seat: seat.character.created)


def chosen_seats(campaign_id: str, viewer: Viewer, ids: list[str], field: str) -> list[Seat]:
    seats = SEATS.filter(campaign_id=campaign_id).in_bulk(ids)
    if len(seats) != len(ids) or not all(map(viewer.sees, seats.values())):
        message = _("No such character is in this campaign.")
        raise BadInput("unknown_character", message, field=field)
    for seat in seats.values():
        refuse_archived(seat)
    return [seats[character_id] for character_id in ids]


def chosen_members(campaign_id: str, user_ids: list[str], field: str) -> list[Member]:
    found = Member.objects.filter(campaign_id=campaign_id, user__in=user_ids).select_related("user")
    members = {member.user_id: member for member in found}
    if len(members) != len(user_ids):
        raise BadInput("unknown_member", _("No such person is in this campaign."), field=field)
    return [members[user_id] for user_id in user_ids]


def find_campaign(user: User, campaign_id: str) -> tuple[Campaign, Viewer]:
    viewer = Roster(campaign_id).viewer(user.id)
    if (campaign := _CAMPAIGN.one(id=campaign_id)) is None:
        raise NotFound
    return campaign, viewer


def find_seat(user: User, character_id: str) -> tuple[Seat, Viewer]:
    seat = SEAT.one(character_id=character_id)
    if seat is None:
        raise NotFound
    if seat.campaign_id:
        viewer = Roster(seat.campaign_id).viewer(user.id)
        if viewer.sees(seat):
            return seat, viewer
    elif seat.character.owner_id == user.id:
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


def usual_session(
    campaign: Campaign, viewer: Viewer, asked: str | None, *, page: bool = False
) -> GameSession | None:
    """The one asked for, or else the running session that the viewer leads or plays in.

    On a page, the campaign's only unfinished session comes first, even paused or another GM's.
    """
    if asked:
        return None if asked == WHOLE_CAMPAIGN else session_of(campaign, asked)
    if (page or on_page.get()) and (only := only_session(campaign)):
        return only
    running = campaign.sessions.filter(state=GameSession.State.RUNNING).order_by("-opened")
    return (
        running.filter(gms=viewer.user_id).first()
        or running.filter(seats__character__owner=viewer.user_id).first()
    )


def only_session(campaign: Campaign) -> GameSession | None:
    """The one that has not ended, unless there are several."""
    unfinished = list(campaign.sessions.filter(ended=None)[:2])
    return unfinished[0] if len(unfinished) == 1 else None


def sheet_session(seat: Seat, viewer: Viewer) -> GameSession | None:
    """The session in whose log a page writes what a character does.

    The rules still go by `seat.session`: a character who is not in a running one is in downtime.
    """
    if seat.session_id or seat.campaign is None:
        return seat.session
    session = only_session(seat.campaign)
    if session is None or session.attendance.filter(character_id=seat.pk, left=True).exists():
        return None
    # A GM who plays there could not read what they had done to someone else's sheet.
    as_gm = viewer.gm and (seat.npc or not viewer.owns(seat))
    return None if as_gm and not viewer.runs(session.id) else session


def landing_session(seat: Seat, viewer: Viewer) -> str | None:
    """The id of the session for a new event about a character."""
    if seat.session_id or not on_page.get():
        return seat.session_id
    session = sheet_session(seat, viewer)
    return session.id if session else None


def only_running_session(campaign: Campaign) -> GameSession | None:
    running = list(campaign.sessions.filter(state=GameSession.State.RUNNING)[:2])
    return running[0] if len(running) == 1 else None


def open_session_for(campaign: Campaign, viewer: Viewer, asked: str | None) -> str | None:
    """The id of the usual session, for something to be added to it."""
    session = usual_session(campaign, viewer, asked)
    if session and session.ended:
        raise Refusal("session_ended", _("The session has ended."))
    return session.id if session else None
