"""Reading a character from a file: one of our own, or another tool's, known by its contents."""

import base64
from dataclasses import dataclass, field
from io import BytesIO
from typing import IO, Any

from django.utils.translation import get_language, gettext
from pydantic import TypeAdapter

from characters.documents import VERSION, CharacterDocument, Portable
from characters.markup import Markdown
from characters.models import Character, Experience
from characters.portraits import make_portrait, restore_portrait
from characters.saved_files import (
    CAMPAIGN,
    CHARACTER,
    BadFile,
    read_object,
    reading,
    require_kind,
    system_named,
    wrong_file,
)
from characters.saved_rolls import MAX_SAVED, SavedRoll
from characters.sizes import refuse_oversized
from endpoints.errors import sentence
from rules.foreign import Foreigner, Reader
from rules.refusals import Refusal
from rules.refusals import gettext_noop as _
from rules.system import System
from rules.systems import SYSTEMS


@dataclass(frozen=True)
class Newcomer:
    character: Character
    portrait: bytes | None
    remarks: list[str] = field(default_factory=list)
    experience: list[Experience] = field(default_factory=list)


def other_formats() -> list[str]:
    return [each.title for system in SYSTEMS.values() for each in system.imports]


def _decoded(picture: str) -> bytes:
    try:
        return base64.b64decode(picture)
    except ValueError:
        raise BadFile("damaged_picture", _("The picture is damaged or cut short.")) from None


def _our_own(fields: dict[str, Any]) -> Newcomer:
    with reading(""):
        document = CharacterDocument.model_validate(require_kind(fields, CHARACTER, VERSION))
    character = document.as_character(system_named(document.system))
    with reading("portrait"):
        image = restore_portrait(_decoded(document.portrait)) if document.portrait else None
    with reading("experience"):
        ledger = [line.as_entry(character) for line in document.experience]
    return Newcomer(character, image, experience=ledger)


def _foreign(system: System, found: Foreigner) -> Newcomer:
    action, remarks = system.key_of(system.check), list(found.remarks)
    rolls = [SavedRoll(name=name, action=action, input=roll) for name, roll in found.rolls.items()]
    texts = TypeAdapter(dict[str, Markdown]).validate_python(
        {"description": found.description, "notes": found.notes}
    )
    sheet = found.sheet.model_dump(mode="json")
    refuse_oversized(sheet)
    whole = {"saved_rolls": rolls, "sheet_format": system.format, "sheet": sheet}
    character = Portable.model_validate({"name": found.name} | texts | whole).as_character(system)
    try:
        encoded = found.picture.partition(",")[2]
        image = make_portrait(BytesIO(_decoded(encoded))) if found.picture else None
    except Refusal as refusal:
        image = None
        remarks.append(gettext("The portrait is left out. %(why)s") % {"why": sentence(refusal)})
    return Newcomer(character, image, remarks)


def read_character(file: IO[bytes]) -> Newcomer:
    content = file.read()
    if content.startswith(b"PK") and b"campaign.json" in content:
        raise wrong_file(CAMPAIGN)
    with reading(""):
        fields = {} if content.startswith(b"PK") else read_object(content)
    if fields.get("format") in (CHARACTER, CAMPAIGN):
        return _our_own(fields)
    reader = Reader(get_language(), gettext, MAX_SAVED)
    with reading(""):
        for system in SYSTEMS.values():
            for other in system.imports:
                if other.recognises(fields):
                    return _foreign(system, other.read(fields, reader))
    message = _(
        "This is not a character that can be read here. These can: JSON from %(formats)s. "
        "Any other can be typed in under New character, “From paper”."
    )
    raise BadFile("wrong_file", message, formats=", ".join(["Shirma", *other_formats()]))
