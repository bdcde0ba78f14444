"""Making characters, reading them, and editing their texts."""

from typing import Annotated, Any, Self

from django.db.models import Q
from pydantic import Field, model_validator

from accounts.models import User
from characters.markup import Markdown
from characters.models import Character
from characters.sizes import refuse_oversized
from characters.versions import Version
from endpoints.answers import AnyOf, Listing
from endpoints.operations import Call, operation
from rules.actions import AnyTable
from rules.refusals import BadInput, Refusal
from rules.refusals import gettext_noop as _
from rules.systems import SYSTEMS
from rules.values import Id, LongText, Name, Value, refuse_stale
from sessions.core.access import (
    SEATS,
    find_campaign,
    find_seat,
    only_running_session,
    refuse_archived,
    seats_in,
)
from sessions.core.actions import CHARACTER_CREATED
from sessions.core.changes import change, differences, gauges
from sessions.core.inputs import SystemKey
from sessions.core.journal import lock_campaign, lock_seat, record_about
from sessions.core.models import Campaign, Journal, Seat
from sessions.core.quotas import require_room_for_characters
from sessions.core.roles import Viewer
from sessions.core.shown import AnySheet, ShownCharacter
from sessions.core.visibility import show_character
from sessions.engine.availability import SheetAvailability
from sessions.engine.dashboard import tracks_of
from sessions.engine.play import table_of
from sessions.engine.seating import arrive, rename

AnyTracks = Annotated[dict[str, Any], AnyOf(system.card for system in SYSTEMS.values())]
AnyStart = Annotated[dict[str, Any], AnyOf(system.start for system in SYSTEMS.values())]
AnyBudget = Annotated[dict[str, Any], AnyOf(s.appraisal for s in SYSTEMS.values() if s.appraisal)]


class NewCharacter(Value):
    system: SystemKey
    name: Name
    campaign: Id | None = None
    arrive: bool = Field(
        default=False, description="Come to the campaign's running session, if it has only one."
    )
    description: Markdown = ""
    notes: Markdown = ""
    start: AnyStart | None = Field(default=None, description="Creation by the rules.")
    sheet: AnySheet | None = Field(default=None, description="A finished sheet, to be approved.")

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if (self.start is None) == (self.sheet is None):
            raise BadInput("invalid", _("Give either “start” or “sheet”."), field="start")
        return self


class CharacterEdit(Value):
    name: Name | None = None
    description: Markdown | None = None
    notes: Markdown | None = None
    base: LongText | None = Field(default=None, description="What the one text held before.")
    open: bool | None = Field(default=None, description="Let fellow players read the sheet.")
    described: bool | None = Field(default=None, description="Let them read just its description.")

    @model_validator(mode="after")
    def _base_of_one(self) -> Self:
        if self.base is not None and len(self.given("base", "open", "described")) != 1:
            raise BadInput("invalid", _("“base” goes with exactly one text."), field="base")
        return self


class TrackedCharacter(ShownCharacter):
    tracks: AnyTracks | None = Field(description="What its card shows, worked out from the sheet.")
    budget: AnyBudget | None = Field(
        default=None, description="Its dots against the budget of creation, if its system has one."
    )


def require_system(campaign: Campaign, system: str) -> None:
    if campaign.system != system:
        raise Refusal("other_system", _("The campaign plays another system."), field="campaign")


def seat_new(seat: Seat, viewer: Viewer, origin: str) -> None:
    """Store an unsaved seat with its unsaved character, and log where the sheet came from."""
    character = seat.character
    require_room_for_characters(character.owner)
    if origin != "import":  # A file may be from before the limit, and has a limit of its own.
        refuse_oversized(character.stored_sheet)
    character.save()
    Journal.objects.create(id=character.id)
    seat.save(force_insert=True)
    changes = differences("sheet", character.id, {}, character.stored_sheet)
    told: dict[str, Any] = {
        "result": {"origin": origin},
        "changes": changes,
        "gauges": gauges(seat),
    }
    record_about(seat, CHARACTER_CREATED, character.owner, viewer, **told)


def set_openness(seat: Seat, viewer: Viewer, field: str, value: bool | None) -> None:
    """Any of its GMs may describe a non-player character. All else is the owner's to show."""
    if not (field == "described" and seat.npc):
        viewer.require_owner(seat)
    setattr(seat, field, value)
    seat.save(update_fields=[field])


def versions_for(user: User, seat: Seat) -> list[Version]:
    versions = seat.character.versions.filter(Q(owner=user) | Q(editor=user)).order_by("-id")
    return [Version.model_validate(version, from_attributes=True) for version in versions]


def new_sheet(call: Call, asked: NewCharacter, table: AnyTable) -> Value:
    system = SYSTEMS[asked.system]
    if asked.start is not None:
        return system.create(call.parse(system.start, asked.start, "start"), table)
    return system.enter(call.parse(system.sheet, asked.sheet, "sheet"), table)


@operation("GET characters/", page="home", tokens="trimmed")
def list_characters(call: Call) -> Listing[ShownCharacter]:
    """Your own characters, archived ones too."""
    seats = SEATS.filter(character__owner=call.user).order_by("-character__created")
    return Listing(results=[show_character(seat, Viewer(call.user.id, None)) for seat in seats])


@operation("GET campaigns/{campaign_id}/characters/", page="campaign", tag="characters")
def list_party(call: Call, campaign_id: str) -> Listing[ShownCharacter]:
    """A campaign's characters."""
    campaign, viewer = find_campaign(call.user, campaign_id)
    return Listing(results=[show_character(seat, viewer) for seat in seats_in(campaign, viewer)])


@operation("POST characters/", status=201)
def create_character(call: Call, asked: NewCharacter) -> ShownCharacter:
    """Make a character by the rules, or enter a finished one. You own it."""
    system = SYSTEMS[asked.system]
    campaign, viewer = None, Viewer(call.user.id, None)
    if asked.campaign:
        campaign, viewer = lock_campaign(call.user, asked.campaign)
        require_system(campaign, system.key)
    by_rules = asked.start is not None
    character = Character(owner=call.user, **asked.given("campaign", "arrive", "start", "sheet"))
    character.write_sheet(new_sheet(call, asked, table_of(system, campaign, viewer.gm)))
    vetted = by_rules if campaign is None else viewer.gm or (by_rules and not campaign.approvals)
    seat = Seat(character=character, campaign=campaign, vetted=vetted)
    seat_new(seat, viewer, "rules" if by_rules else "paper")
    if asked.arrive and campaign and (session := only_running_session(campaign)):
        arrive(seat, session, call.user, viewer)
    return show_character(seat, viewer)


@operation("GET characters/{character_id}/", page="sheet")
def get_character(call: Call, character_id: str) -> TrackedCharacter:
    """A character. A fellow player gets only its name, unless the owner has opened it."""
    seat, viewer = find_seat(call.user, character_id)
    shown = dict(show_character(seat, viewer))
    if not viewer.reads(seat):
        return TrackedCharacter(**shown, tracks=None)
    budget = SheetAvailability(seat, viewer).budget
    return TrackedCharacter(**shown, tracks=tracks_of(seat, viewer), budget=budget)


@operation("PATCH characters/{character_id}/", logged=True)
def edit_character(call: Call, asked: CharacterEdit, character_id: str) -> ShownCharacter:
    """Change a name, a description or notes, or open the sheet to the table."""
    seat, viewer = lock_seat(call.user, character_id)
    viewer.require_can_edit(seat)
    refuse_archived(seat)
    character = seat.character
    fields, changes = [], []
    for field, text in asked.given("base", "open", "described").items():
        old = getattr(character, field)
        if text == old:
            continue
        refuse_stale(asked.base, old)
        fields.append(field)
        if field == "name":
            rename(seat, text)
            changes.append(change("character", seat.pk, field, old, text))
        else:
            character.rewrite(field, text, call.user)
    character.save(update_fields=fields)
    for field, wanted in [("open", asked.open), ("described", asked.described)]:
        if wanted not in (None, getattr(seat, field)):
            set_openness(seat, viewer, field, wanted)
            fields.append(field)
            changes.append(change("character", seat.pk, field, not wanted, wanted))
    if fields:
        result = {"fields": fields}
        record_about(seat, "character.edited", call.user, viewer, result=result, changes=changes)
    return show_character(seat, viewer)


@operation("GET characters/{character_id}/versions/", page="versions")
def list_versions(call: Call, character_id: str) -> Listing[Version]:
    """Earlier versions of the description and notes that you owned or replaced, newest first."""
    seat, viewer = find_seat(call.user, character_id)
    viewer.require_can_edit(seat)
    return Listing(results=versions_for(call.user, seat))
