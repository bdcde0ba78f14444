"""A character's ledger of experience, as it goes into a file and comes out of one."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Annotated, Any

from django.template import TemplateDoesNotExist
from django.template.loader import get_template
from pydantic import AwareDatetime, Field

from characters.models import Character, Experience
from rules.builds import Difference, Piece
from rules.refusals import BadInput
from rules.refusals import gettext_noop as _
from rules.values import MAX_ITEMS, Line, Value

MAX_AMOUNT = 100_000
MAX_ENTRIES = 2000
MAX_DIFFERENCES = MAX_ITEMS

Amount = Annotated[int, Field(ge=-MAX_AMOUNT, le=MAX_AMOUNT)]
Differences = Annotated[list[Difference], Field(max_length=MAX_DIFFERENCES)]
_SPAN = Field(
    strict=False, ge=datetime(1970, 1, 1, tzinfo=UTC), le=datetime(9001, 1, 1, tzinfo=UTC)
)


class LedgerLine(Value):
    amount: Amount = Field(description="Awarded, or if there is `bought`, spent.")
    reason: Line = ""
    bought: Differences = []
    session_title: Line = ""
    campaign_name: Line = ""
    giver_name: Line = ""
    at: Annotated[AwareDatetime, _SPAN]

    def as_entry(self, character: Character, **more: Any) -> Experience:
        """Unsaved, and from no campaign of this server unless `more` says so."""
        require_known_words(pieces_in(self.bought), character.system)
        if self.bought and self.amount < 0:
            raise BadInput("invalid", _("This value is not allowed."), field="amount")
        fields = self.model_dump(include=set(LedgerLine.model_fields))
        return Experience(character_id=character.id, **fields | more)


def pieces_in(differences: Iterable[Difference]) -> list[Piece]:
    return [piece for each in differences for piece in (each.was, each.now) if piece]


def require_known_words(pieces: Iterable[Piece], system: str) -> None:
    """A file may name any word, and a page that met an unknown one would fail."""
    words = {key for piece in pieces for key in [*piece.marks, *[piece.word] * (not piece.name)]}
    try:
        for key in words:
            get_template(f"systems/{system}/words.html#{key or '-'}")
    except TemplateDoesNotExist:
        raise BadInput("invalid", _("This value is not allowed."), field="word") from None


def line_of(entry: Experience) -> dict[str, Any]:
    """The fields of a LedgerLine."""
    fields = {name: getattr(entry, name) for name in LedgerLine.model_fields}
    return fields | {"giver_name": entry.giver.name if entry.giver else entry.giver_name}


def ledger_of(character_id: str) -> list[Experience]:
    entries = Experience.objects.filter(character=character_id, removed=False)
    return list(entries.select_related("giver").order_by("at", "id"))
