"""Reading and changing a campaign's cover."""

from typing import Annotated

from django.http import HttpResponseBase
from pydantic import Field

from characters.markup import Markdown
from characters.models import portrait_digest
from endpoints.answers import Answer
from endpoints.operations import Call, operation
from rules.values import LongText, Value, refuse_stale
from sessions.core.access import find_campaign
from sessions.core.changes import change
from sessions.core.journal import lock_campaign, record
from sessions.core.pictures import GIVES_PICTURE, give_picture, takes_picture
from sessions.covers.models import MAX_PITCH, SIDE, Cover

Pitch = Annotated[Markdown, Field(max_length=MAX_PITCH)]


class CoverEdit(Value):
    pitch: Pitch
    base: LongText | None = Field(default=None, description="What the pitch was before.")


class ShownCover(Answer):
    pitch: str = Field(description="What the campaign is about, in Markdown.")
    picture: str | None = Field(description="A tag that changes with it. Null if there is none.")


def cover_of(campaign_id: str) -> ShownCover:
    found = Cover.objects.filter(pk=campaign_id).values_list("pitch", "picture").first()
    pitch, picture = found or ("", "")
    return ShownCover(pitch=pitch, picture=picture or None)


def store(campaign_id: str, **fields: str | bytes) -> None:
    if not Cover.objects.filter(pk=campaign_id).update(**fields):
        Cover.objects.create(campaign_id=campaign_id, **fields)


def _lock_cover(call: Call, campaign_id: str) -> ShownCover:
    _campaign, viewer = lock_campaign(call.user, campaign_id)
    viewer.require_gm()
    return cover_of(campaign_id)


@operation("GET campaigns/{campaign_id}/cover/", page="campaign")
def get_cover(call: Call, campaign_id: str) -> ShownCover:
    """A campaign's pitch, and whether it has a picture."""
    find_campaign(call.user, campaign_id)
    return cover_of(campaign_id)


@operation("PATCH campaigns/{campaign_id}/cover/", logged=True)
def write_pitch(call: Call, asked: CoverEdit, campaign_id: str) -> ShownCover:
    """Say what the campaign is about. GM only."""
    old = _lock_cover(call, campaign_id).pitch
    if asked.pitch != old:
        refuse_stale(asked.base, old)
        store(campaign_id, pitch=asked.pitch)
        changes = [change("cover", campaign_id, "pitch", old, asked.pitch)]
        record(campaign_id, "cover.pitched", call.user, by_gm=True, changes=changes)
    return cover_of(campaign_id)


@operation("GET campaigns/{campaign_id}/cover/picture/", page="campaign", gives=GIVES_PICTURE)
def get_cover_picture(call: Call, campaign_id: str) -> HttpResponseBase:
    """The cover's picture."""
    find_campaign(call.user, campaign_id)
    tag = cover_of(campaign_id).picture or ""
    return give_picture(call, tag, lambda: image_of(campaign_id))


def image_of(campaign_id: str) -> bytes | None:
    image = Cover.objects.filter(pk=campaign_id).values_list("image", flat=True).first()
    return bytes(image) if image else None


@operation("PUT campaigns/{campaign_id}/cover/picture/", takes=takes_picture(SIDE))
def set_cover_picture(call: Call, upload: bytes, campaign_id: str) -> ShownCover:
    """Set the picture, from any file that would do for a portrait. GM only."""
    return _change_picture(call, campaign_id, upload)


@operation("DELETE campaigns/{campaign_id}/cover/picture/")
def remove_cover_picture(call: Call, campaign_id: str) -> ShownCover:
    """Remove the picture. GM only."""
    return _change_picture(call, campaign_id, b"")


def _change_picture(call: Call, campaign_id: str, image: bytes) -> ShownCover:
    tag = portrait_digest(image) if image else ""
    if tag != (_lock_cover(call, campaign_id).picture or ""):
        store(campaign_id, picture=tag, image=image)
        record(campaign_id, "cover.pictured", call.user, by_gm=True)
    return cover_of(campaign_id)
