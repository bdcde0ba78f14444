"""A character's portrait, which everyone who knows of the character may see."""

from django.http import HttpResponseBase

from endpoints.operations import Call, operation
from sessions.core.access import find_seat, refuse_archived
from sessions.core.journal import lock_seat, record_about
from sessions.core.pictures import GIVES_PICTURE, give_picture, takes_picture
from sessions.core.shown import ShownCharacter
from sessions.core.visibility import show_character


@operation("GET characters/{character_id}/portrait/", page="sheet", gives=GIVES_PICTURE)
def get_portrait(call: Call, character_id: str) -> HttpResponseBase:
    """The portrait. Fellow players see it even when the sheet is closed."""
    character = find_seat(call.user, character_id)[0].character
    return give_picture(call, character.portrait, character.read_portrait)


@operation("PUT characters/{character_id}/portrait/", takes=takes_picture())
def set_portrait(call: Call, upload: bytes, character_id: str) -> ShownCharacter:
    """Set the portrait, from a camera's JPEG of at most 210 megapixels, or any picture of 52.

    It is turned upright, scaled down, and stored as WebP without its metadata.
    """
    return _change(call, character_id, upload)


@operation("DELETE characters/{character_id}/portrait/")
def remove_portrait(call: Call, character_id: str) -> ShownCharacter:
    """Remove the portrait."""
    return _change(call, character_id, None)


def _change(call: Call, character_id: str, image: bytes | None) -> ShownCharacter:
    seat, viewer = lock_seat(call.user, character_id)
    viewer.require_can_edit(seat)
    refuse_archived(seat)
    before = seat.character.portrait
    seat.character.store_portrait(image)
    if seat.character.portrait != before:
        record_about(seat, "character.edited", call.user, viewer, result={"fields": ["portrait"]})
    return show_character(seat, viewer)
