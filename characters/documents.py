"""A character as a file."""

import base64
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from characters.counters import Counter
from characters.experience import MAX_ENTRIES, LedgerLine, ledger_of, line_of
from characters.models import Character
from characters.saved_files import (
    CHARACTER,
    newer_file,
    reading,
    upgrading,
)
from characters.saved_rolls import MAX_SAVED, SavedRoll, action_to_save
from endpoints.answers import AnyOf
from rules.refusals import BadInput
from rules.refusals import gettext_noop as _
from rules.system import System
from rules.systems import SYSTEMS
from rules.values import MAX_ITEMS, Item, LongText, Name, Value

VERSION = 1


def _distinct(items: list[Item]) -> list[Item]:
    if len({item.id for item in items}) < len(items):
        raise BadInput("invalid", _("The same id is used twice."))
    return items


class Portable(Value):
    """What a character takes with it, alone or in its campaign's archive."""

    name: Name
    description: LongText = ""
    notes: LongText = ""
    counters: Annotated[list[Counter], Field(max_length=MAX_ITEMS), AfterValidator(_distinct)] = []
    saved_rolls: Annotated[
        list[SavedRoll], Field(max_length=MAX_SAVED), AfterValidator(_distinct)
    ] = []
    sheet_format: int = Field(ge=1, description="The version of the system's sheet.")
    sheet: Annotated[dict[str, Any], AnyOf(system.sheet for system in SYSTEMS.values())]

    def as_character(self, system: System) -> Character:
        """Unsaved and with no owner, its sheet checked and brought to today's format."""
        if self.sheet_format > system.format:
            raise newer_file()
        with reading("saved_rolls"):
            for roll in self.saved_rolls:
                action_to_save(system, roll.action).input.model_validate(roll.input)
        character = Character(
            system=system.key,
            name=self.name,
            description=self.description,
            notes=self.notes,
            counters=[counter.model_dump(mode="json") for counter in self.counters],
            saved_rolls=[roll.model_dump(mode="json") for roll in self.saved_rolls],
            stored_sheet=self.sheet,
            format=self.sheet_format,
        )
        with reading("sheet"), upgrading():
            character.write_sheet(character.read_sheet())
        return character


class CharacterDocument(Portable):
    format: Literal["shirma.character"]
    version: Literal[1]
    system: Name
    portrait: str | None = Field(default=None, description="A WebP picture, in base64.")
    experience: list[LedgerLine] = Field(default=[], max_length=MAX_ENTRIES)


def portable(character: Character) -> dict[str, Any]:
    """The fields of a Portable."""
    return {
        "name": character.name,
        "description": character.description,
        "notes": character.notes,
        "counters": [counter.model_dump(mode="json") for counter in character.read_counters()],
        "saved_rolls": character.saved_rolls,
        "sheet_format": character.rules.format,
        "sheet": character.read_sheet().model_dump(mode="json"),
    }


def document_of(character: Character) -> dict[str, Any]:
    image = character.read_portrait()
    return {
        "format": CHARACTER,
        "version": VERSION,
        "system": character.system,
        **portable(character),
        "portrait": base64.b64encode(image).decode() if image else None,
        "experience": [line_of(entry) for entry in ledger_of(character.id)],
    }
