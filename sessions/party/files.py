"""Taking a character out as a file, and bringing it back."""

from pydantic import Field
from pydantic_core import to_json

from characters.documents import CharacterDocument, document_of
from characters.importing import Newcomer, read_character
from characters.models import Experience
from characters.saved_files import MAX_RECORD
from endpoints.files import Download, Gives, Takes
from endpoints.operations import Call, operation
from rules.refusals import Forbidden
from rules.refusals import gettext_noop as _
from sessions.core.access import find_seat
from sessions.core.models import Seat
from sessions.core.roles import Viewer
from sessions.core.shown import ShownCharacter
from sessions.core.visibility import show_character
from sessions.party.characters import seat_new

_JSON = "application/json"


class ImportedCharacter(ShownCharacter):
    remarks: list[str] = Field(
        default=[], description="What was changed or moved to the notes, in your language."
    )


@operation(
    "GET characters/{character_id}/export/", page="sheet", gives=Gives((_JSON,), CharacterDocument)
)
def export_character(call: Call, character_id: str) -> Download:
    """A character whose sheet you may read, with its texts, counters, experience and portrait."""
    seat, viewer = find_seat(call.user, character_id)
    if not viewer.reads(seat):
        raise Forbidden("sheet_closed", _("The sheet is closed to you."))
    content = to_json(document_of(seat.character), indent=2) + b"\n"
    return Download(content, _JSON, f"{seat.character.name}.json")


@operation(
    "POST characters/import/",
    status=201,
    takes=Takes((_JSON,), MAX_RECORD, read_character, CharacterDocument),
)
def import_character(call: Call, upload: Newcomer) -> ImportedCharacter:
    """Make a character of your own, with no campaign, from an exported one or another tool's."""
    character, viewer = upload.character, Viewer(call.user.id, None)
    character.owner = call.user
    seat = Seat(character=character)
    seat_new(seat, viewer, "import")
    character.store_portrait(upload.portrait)
    Experience.objects.bulk_create(upload.experience)
    return ImportedCharacter(**dict(show_character(seat, viewer)), remarks=upload.remarks)
