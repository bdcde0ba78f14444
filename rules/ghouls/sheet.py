"""A character's sheet, and what must always be true of it."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from rules.refusals import BadInput
from rules.refusals import gettext_noop as _
from rules.values import MAX_ITEMS, Item, Line, Name, Value, refuse_repeated_ids

Kind = Literal["ghoul", "human"]
Attribute = Literal["might", "grace", "senses"]
Rating = Annotated[int, Field(ge=1, le=6)]
HungerDie = Literal[2, 4, 6, 8, 10]
WoundKind = Literal["body", "mind"]

FED: HungerDie = 6
WOUNDS_TO_GO_OUT = 4
MOST_WOUNDS = 8
WoundLimit = Annotated[int, Field(ge=1, le=MOST_WOUNDS)]


class Attributes(Value):
    might: Rating = 2
    grace: Rating = 2
    senses: Rating = 2


class Quality(Item):
    name: Name
    positive: bool = True
    concept: bool = Field(default=False, description="This Quality is also the sheet's Class.")


class Gear(Item):
    name: Line = ""
    kind: Literal["kagune", "quinque", "item"] = "item"
    qualities: list[Quality] = Field(default=[], max_length=MAX_ITEMS)

    @model_validator(mode="after")
    def _named(self) -> Self:
        # A Kagune or a Quinque can go by that word alone.
        if self.kind == "item" and not self.name:
            raise BadInput("invalid", _("Give this piece of gear a name."), field="name")
        return self


class Wound(Item):
    kind: WoundKind = "body"
    note: Line = ""


class Sheet(Value):
    kind: Kind = "ghoul"
    attributes: Attributes = Attributes()
    qualities: list[Quality] = Field(default=[], max_length=MAX_ITEMS)
    gear: list[Gear] = Field(default=[], max_length=MAX_ITEMS)
    wounds: list[Wound] = Field(default=[], max_length=MOST_WOUNDS)
    wound_limit: WoundLimit = Field(
        default=WOUNDS_TO_GO_OUT, description="The GM can change it for a non-player character."
    )
    out: bool = Field(default=False, description="True exactly when the Wounds reach the limit.")
    hunger_die: HungerDie | None = Field(default=None, description="Null for a human.")
    frenzy: bool = False
    kagune_active: bool = False

    @property
    def kagune(self) -> Gear | None:
        return next((gear for gear in self.gear if gear.kind == "kagune"), None)

    @property
    def concept(self) -> Quality | None:
        return next((quality for quality in self.qualities if quality.concept), None)

    def all_qualities(self) -> Iterator[Quality]:
        yield from self.qualities
        for gear in self.gear:
            yield from gear.qualities

    @model_validator(mode="before")
    @classmethod
    def _fill_in(cls, given: Any) -> Any:
        """The defaults that depend on other fields: a ghoul starts fed, and has a Kagune."""
        if not isinstance(given, dict):
            return given
        sheet = dict(given)
        if isinstance(wounds := sheet.get("wounds"), list):
            sheet.setdefault("out", len(wounds) == sheet.get("wound_limit", WOUNDS_TO_GO_OUT))
        if sheet.get("kind", "ghoul") == "ghoul":
            sheet.setdefault("hunger_die", FED)
            gear = sheet.get("gear", [])
            if isinstance(gear, list) and not any(map(_is_kagune, gear)):
                sheet["gear"] = [*gear, Gear(kind="kagune")]
        return sheet

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        kagunes = sum(gear.kind == "kagune" for gear in self.gear)
        if self.kind == "human":
            if self.hunger_die or self.frenzy:
                raise BadInput("invalid", _("Humans have no Hunger."), field="hunger_die")
            if kagunes or self.kagune_active:
                raise BadInput("invalid", _("Humans have no Kagune."), field="gear")
        elif self.hunger_die is None:
            raise BadInput("invalid", _("A ghoul needs a Hunger die."), field="hunger_die")
        elif kagunes != 1:
            raise BadInput("invalid", _("A ghoul has exactly one Kagune."), field="gear")
        return self

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if len(self.wounds) > self.wound_limit:
            message = _("There are more Wounds than the %(limit)s that put this character out.")
            raise BadInput("invalid", message, field="wounds", limit=self.wound_limit)
        if self.out != (len(self.wounds) == self.wound_limit):
            message = _("A character is out with the last Wound, and only then.")
            raise BadInput("invalid", message, field="out")
        concepts = [quality for quality in self.all_qualities() if quality.concept]
        if concepts and (concepts != [self.concept] or not concepts[0].positive):
            message = _("The Class is one of the character's own positive Qualities.")
            raise BadInput("invalid", message, field="qualities")
        ids = [item.id for item in (*self.all_qualities(), *self.gear, *self.wounds)]
        refuse_repeated_ids(ids)
        return self


def _is_kagune(gear: object) -> bool:
    kind = gear.get("kind") if isinstance(gear, dict) else getattr(gear, "kind", None)
    return kind == "kagune"
