"""Reading back an exported file, whatever an editor has done to it, and saying what is wrong."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from pydantic import ValidationError
from pydantic_core import from_json

from endpoints.errors import Invalid, sentence
from endpoints.files import FIELD, MB
from rules.refusals import BadInput, Refusal
from rules.refusals import gettext_noop as _
from rules.system import System
from rules.systems import SYSTEMS

CHARACTER, CAMPAIGN = "shirma.character", "shirma.campaign"
# Of one JSON value: a character's file, or a line of an archive.
# An event holds a sheet's list twice, and a character's file is indented.
MAX_RECORD = max(8 * MB, 4 * settings.SHEET_LIMIT)

_NUL = re.compile(r"(?<!\\)(?:\\\\)*\\u0000")
_POINT = re.compile(r"\d\.0\b")
_FENCED = re.compile(r"```(?:json)?(.*)```", re.DOTALL)
_POSITION = re.compile(r"line (\d+) column (\d+)")


class BadFile(BadInput):
    def __init__(self, code: str, message: str, **values: Any) -> None:
        super().__init__(code, message, field=FIELD, **values)


def wrong_file(found: object = None) -> BadFile:
    if found == CHARACTER:
        return BadFile("wrong_file", _("This file holds a character. Import it as a character."))
    if found == CAMPAIGN:
        message = _("This looks like a campaign's archive. Import the whole ZIP as a campaign.")
        return BadFile("wrong_file", message)
    return BadFile("wrong_file", _("This file was not exported from Shirma."))


def newer_file() -> BadFile:
    message = _("The file was made by a newer Shirma. Update this server, then import it.")
    return BadFile("newer_file", message)


def unknown_encoding() -> BadFile:
    message = _("The file is cut short, or its text is not UTF-8 or UTF-16. Save it as UTF-8.")
    return BadFile("bad_encoding", message)


def read_json(text: str) -> Any:
    if "\\u0000" in text and _NUL.search(text):
        raise BadFile("bad_text", _("The text holds a NUL or half of a surrogate pair."))
    try:
        value = from_json(text, allow_inf_nan=False)
    except ValueError as error:
        if str(error).startswith("EOF"):
            raise BadFile("cut_file", _("The file is cut short. Export it again.")) from None
        [(line, column)] = _POSITION.findall(str(error))
        message = _("This is not valid JSON: see line %(line)s, column %(column)s.")
        raise BadFile("malformed_json", message, line=line, column=column) from None
    # Some tools write every number with a point.
    return json.loads(text, parse_float=_whole) if _POINT.search(text) else value


def _whole(digits: str) -> int | float:
    number = float(digits)
    return int(number) if number.is_integer() else number


def read_object(content: bytes) -> dict[str, Any]:
    """The JSON object in a file. It is empty if the file is something else altogether."""
    try:
        # Some tools add a byte-order mark to a file that has one.
        text = content.decode(json.detect_encoding(content)).lstrip("\ufeff")
    except UnicodeDecodeError:
        if content.strip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{"):
            raise unknown_encoding() from None
        return {}
    if pasted_in_a_chat := _FENCED.fullmatch(text.strip()):
        text = pasted_in_a_chat[1]
    if not (text.lstrip().startswith("{") or '"shirma.' in text):
        return {}
    document = read_json(text)
    return document if isinstance(document, dict) else {}


def read_document(content: bytes, kind: str, version: int) -> dict[str, Any]:
    return require_kind(read_object(content), kind, version)


def require_kind(document: dict[str, Any], kind: str, version: int) -> dict[str, Any]:
    """It must say that it is of this kind, and of this version or an older one."""
    if document.get("format") != kind:
        raise wrong_file(document.get("format"))
    if isinstance(document.get("version"), int) and document["version"] > version:
        raise newer_file()
    return document


def system_named(key: str) -> System:
    if key not in SYSTEMS:
        message = _("This server does not play the system “%(system)s”.")
        raise BadFile("unknown_system", message, system=key)
    return SYSTEMS[key]


@contextmanager
def upgrading() -> Iterator[None]:
    """An upgrade trusts what it is given, and a file may hold anything."""
    try:
        yield
    except (Refusal, ValidationError):
        raise
    except (LookupError, TypeError, AttributeError, ValueError, ArithmeticError):
        raise BadFile("bad_file", _("This value is not allowed.")) from None


@contextmanager
def reading(place: str) -> Iterator[None]:
    """Whatever is refused inside is refused as a fault of the file, at this place in it."""
    try:
        yield
    except ValidationError as error:
        invalid = Invalid(error, "", str)
        field, [reason, *_more] = next(iter(invalid.errors.items()), ("", [sentence(invalid)]))
        raise _at([place, field], BadFile("bad_file", "%(reason)s", reason=reason)) from None
    except Refusal as refusal:
        _at([place, "" if refusal.field == FIELD else refusal.field or ""], refusal)
        raise


def _at(places: list[str], refusal: Refusal) -> Refusal:
    refusal.field = FIELD
    if "place" not in refusal.values:
        refusal.values = {"place": "", "reason": sentence(refusal)}
    # A field's name may come from the file, and be of any length.
    place = ", ".join(filter(None, [*places, str(refusal.values["place"])]))[:200]
    refusal.values["place"] = place
    refusal.message = _("In the file (%(place)s): %(reason)s") if place else "%(reason)s"
    return refusal
