"""The rows that a sheet's lists are made of."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from rules.dice import MAX_POOL
from rules.refusals import BadInput
from rules.refusals import gettext_noop as _
from rules.values import MAX_ITEMS, Item, Line, Name
from rules.wod import names, stock

MAX_BOXES = 50
MAX_VIRTUE = 5
MAX_DESCRIPTION = 2000

Dots = Annotated[int, Field(ge=0, le=10)]
Boxes = Annotated[int, Field(ge=0, le=MAX_BOXES)]
Harm = Literal["bashing", "lethal", "aggravated"]
About = Annotated[str, Field(max_length=MAX_DESCRIPTION)]
Modifier = Annotated[int, Field(ge=-MAX_POOL, le=MAX_POOL)]
GearDice = Annotated[int, Field(ge=0, le=30)]
ToHit = Annotated[list[Name], Field(min_length=1, max_length=10)]
Difficulty = Annotated[int, Field(ge=2, le=10)]


class Row(Item):
    name: Line = Field(
        default="", description="Blank for a usual one, which each reader gets by its id."
    )

    def require_name(self, usual: bool) -> Self:
        if not self.name and not usual:
            raise BadInput("invalid", _("Give this row a name."), field="name")
        return self


class Trait(Row):
    dots: Dots = 0
    specialty: Line = ""
    description: About = ""
    hidden: bool = Field(default=False, description="While it has no dots, it is out of sight.")
    favoured: bool = Field(
        default=False, description="A power of the clan, or the affinity Sphere."
    )

    @model_validator(mode="after")
    def _named(self) -> Self:
        return self.require_name(self.id in names.USUAL_TRAITS or self.id in names.REALMS)


class Pool(Row):
    """One of the line's own: dots, boxes, or dots over boxes."""

    dots: Dots | None = Field(default=None, description="Null if it has no rating to roll.")
    boxes: Boxes = 10
    points: Boxes = Field(default=0, description="Full if left out, but for Paradox and Banality.")
    description: About = ""

    @model_validator(mode="before")
    @classmethod
    def _fill_in(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        pool = {"boxes": 10, **names.POOLS.get(str(given.get("id")), {}), **given}
        limits = [limit for limit in (pool["boxes"], pool.get("dots")) if type(limit) is int]
        return {"points": min(limits, default=0), **pool}

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.points > self.boxes:
            raise BadInput("invalid", _("There are more points than boxes."), field="points")
        # One with a name may be older than the Virtues, and so hold anything.
        if not self.name:
            self.require_virtues_range()
        return self.require_name(self.id in names.POOLS)

    def require_virtues_range(self) -> None:
        if self.id in names.VIRTUES and not 1 <= (self.dots or 0) <= MAX_VIRTUE:
            raise BadInput("invalid", _("A Virtue has from 1 to 5 dots."), field="dots")


def usual_pool(pool: Pool) -> str | None:
    return pool.id if pool.id in names.POOLS else stock.POOLS.id_of(pool.name)


Rows = Annotated[list[Trait], Field(max_length=MAX_ITEMS)]


class OwnSection(Row):
    """More rows of dots, such as Paths or Rituals."""

    rows: Rows = []

    @model_validator(mode="after")
    def _named(self) -> Self:
        return self.require_name(self.id in names.OWN_SECTIONS)


class Fact(Row):
    """A field of the sheet's heading, such as `generation` or `sire`."""

    text: Line = ""

    @model_validator(mode="after")
    def _named(self) -> Self:
        return self.require_name(self.id in names.HEADING)


class Weapon(Item):
    name: Name
    traits: ToHit = Field(default=["dexterity", "melee"], description="The roll to hit.")
    modifier: Modifier = Field(default=0, description="Extra dice to hit.")
    difficulty: Difficulty = 6
    damage: GearDice = 0
    harm: Harm = "lethal"
    strength: bool = Field(default=False, description="The damage dice are added to Strength.")
    description: About = ""


class Armour(Item):
    name: Name
    dice: GearDice = Field(default=1, description="Added to soak while it is worn.")
    worn: bool = True
    description: About = ""
