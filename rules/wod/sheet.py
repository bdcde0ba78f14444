"""A character's sheet, and what must always be true of it."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from rules.refusals import BadInput
from rules.refusals import gettext_noop as _
from rules.values import MAX_ITEMS, MAX_NAME, Id, Line, Value, refuse_repeated_ids, replaced
from rules.wod import names, stock
from rules.wod.generation import BY_GENERATION, Vitae, vitae_of
from rules.wod.names import GameLine
from rules.wod.rows import (
    Armour,
    Dots,
    Fact,
    Harm,
    OwnSection,
    Pool,
    Rows,
    Trait,
    Weapon,
    usual_pool,
)

MAX_GEAR = 10_000
MAX_SECTIONS = 30
MAX_EXTRA_HEALTH = 5
NEW_CHARACTERS_WILLPOWER = 8
LEVELS = ["bruised", "hurt", "injured", "wounded", "mauled", "crippled", "incapacitated"]
HEALTH_LEVELS = len(LEVELS)
# By the number of boxes filled. The seventh leaves no dice at all.
PENALTIES = [0, 0, -1, -1, -2, -2, -5, None]

Rating = Annotated[int, Field(ge=1, le=10)]
Arcs = Annotated[int, Field(ge=0, le=99)]
Levels = Annotated[int, Field(ge=0, le=HEALTH_LEVELS + MAX_EXTRA_HEALTH)]
ExtraHealth = Annotated[int, Field(ge=0, le=MAX_EXTRA_HEALTH)]
Gear = Annotated[str, Field(max_length=MAX_GEAR)]
Form = Literal["homid", "glabro", "crinos", "hispo", "lupus"]


class Attributes(Value):
    strength: Dots = 2
    dexterity: Dots = 2
    stamina: Dots = 2
    charisma: Dots = 2
    manipulation: Dots = 2
    appearance: Dots = 2
    perception: Dots = 2
    intelligence: Dots = 2
    wits: Dots = 2


class Willpower(Value):
    rating: Rating = 5
    points: Dots = Field(default=5, description="From 0 to the rating. Full if left out.")

    @model_validator(mode="before")
    @classmethod
    def _starts_full(cls, given: Any) -> Any:
        if isinstance(given, dict) and given.get("rating") in range(1, 11):
            return {"points": given["rating"], **given}
        return given

    @model_validator(mode="after")
    def _within_the_rating(self) -> Self:
        if self.points > self.rating:
            message = _("Willpower points cannot exceed the rating.")
            raise BadInput("invalid", message, field="points")
        return self


class Health(Value):
    bashing: Levels = 0
    lethal: Levels = 0
    aggravated: Levels = 0
    extra: ExtraHealth = Field(default=0, description="More boxes, first and with no penalty.")

    @property
    def boxes(self) -> int:
        return HEALTH_LEVELS + self.extra

    @property
    def filled(self) -> list[Harm]:
        """From the top of the track, where the worst is."""
        worst_first: list[Harm] = ["aggravated", "lethal", "bashing"]
        return [harm for harm in worst_first for _box in range(getattr(self, harm))]

    @property
    def free(self) -> int:
        return self.boxes - len(self.filled)

    @property
    def penalty(self) -> int | None:
        return PENALTIES[max(len(self.filled) - self.extra, 0)]

    @model_validator(mode="after")
    def _fits_the_track(self) -> Self:
        if self.free < 0:
            raise BadInput("invalid", _("There is more damage than the health track has boxes."))
        return self


class Tally(Value):
    """What a character has used in one module. It exists once starting Willpower is thrown."""

    module: Id
    note: Line = Field(default="", description="Why the character starts with those points.")
    nature: bool = False
    quintessence: bool = False
    night: int = Field(default=0, ge=0, description="The night that the next fields are about.")
    slept: bool = False
    stayed: Id | None = Field(default=None, description="The night's one place.")
    visited: list[Id] = Field(default=[], max_length=MAX_ITEMS)


def _usual_fact(fact: Fact, taken: set[str]) -> Fact:
    usual = stock.HEADING.id_of(fact.name)
    return Fact(id=usual, text=fact.text) if usual and usual not in taken else fact


def _tidied(heading: list[Fact]) -> list[Fact]:
    """A usual field is known by its name too, and is kept only while it says something."""
    kept: list[Fact] = []
    for fact in (fact for fact in heading if fact.text or fact.name):
        kept.append(_usual_fact(fact, {each.id for each in (*kept, *heading) if each.text}))
    return [fact for fact in kept if fact.text or fact.name]


Heading = Annotated[list[Fact], Field(max_length=MAX_ITEMS), AfterValidator(_tidied)]


def _blood_by_generation(given: dict[str, Any]) -> dict[str, Any]:
    """Before validation, since Blood's points may need the boxes that are left out."""
    heading, pools = given.get("heading"), given["pools"]
    if not (heading and isinstance(heading, list) and isinstance(pools, list)):
        return given
    facts = (fact for fact in heading if isinstance(fact, dict))
    for fact in facts:
        usual = stock.HEADING.id_of(str(fact.get("name", ""))[:MAX_NAME]) or fact.get("id")
        if usual == "generation" and (vitae := vitae_of(str(fact.get("text"))[:MAX_NAME])):
            boxes = {"boxes": vitae.blood}
            blood = (p for p in pools if isinstance(p, dict) and p.get("id") == "blood")
            found = next(blood, None)
            return given | {"pools": [boxes | p if found and p is found else p for p in pools]}
    return given


class Outline(Value):
    """What is chosen at creation. Lists left out hold the line's usual rows."""

    line: GameLine = "mortal"
    faction: Line = Field(default="", description="A clan, tribe, kith or Tradition.")
    nature: Line = ""
    demeanour: Line = ""
    serves_wyrm: bool = False
    attributes: Attributes = Attributes()
    talents: Rows = []
    skills: Rows = []
    knowledges: Rows = []
    backgrounds: Rows = []
    powers: Rows = []
    merits: Rows = []
    flaws: Rows = []
    pools: list[Pool] = Field(
        default=[], max_length=MAX_ITEMS, description="Virtues and Renown are among them."
    )
    heading: Heading = []
    sections: list[OwnSection] = Field(default=[], max_length=MAX_SECTIONS)
    weapons: list[Weapon] = Field(default=[], max_length=MAX_ITEMS)
    armour: list[Armour] = Field(default=[], max_length=MAX_ITEMS)
    gear: Gear = ""

    def lists(self) -> dict[str, list[Trait]]:
        """Every section's rows, by the section's name or id."""
        usual = {str(section): getattr(self, section) for section in names.SECTIONS}
        return usual | {section.id: section.rows for section in self.sections}

    def rows(self) -> Iterator[tuple[str, Trait]]:
        return ((section, trait) for section, rows in self.lists().items() for trait in rows)

    def fact(self, fact_id: str) -> str:
        return next((fact.text for fact in self.heading if fact.id == fact_id), "")

    @property
    def vitae(self) -> Vitae | None:
        return vitae_of(self.fact("generation"))

    def pool(self, pool_id: str) -> Pool | None:
        """A usual pool is also found when it was added by its name, in either language."""
        by_id = (pool for pool in self.pools if pool.id == pool_id)
        by_name = (pool for pool in self.pools if usual_pool(pool) == pool_id)
        return next(by_id, None) or next(by_name, None)

    def usual_trait(self, section: str, row: Trait) -> str | None:
        """The usual Ability, Sphere or Realm that a row is, by its id or else by its name."""
        if row.id in names.USUAL_TRAITS or row.id in names.REALMS:
            return row.id
        # Elsewhere the same word is another thing: «Связи» is a Sphere, and also a Background.
        if section in names.ABILITIES:
            return stock.ABILITIES.id_of(row.name)
        if section == "powers" and self.line == "changeling":
            return stock.REALMS.id_of(row.name)
        awakened = section == "powers" and self.line in names.AWAKENED
        return stock.SPHERES.id_of(row.name) if awakened else None

    def stand_ins(self) -> dict[str, Trait | Pool]:
        """By usual id, the typed rows that are rolled for a usual one that is absent or empty."""
        rated = {row.id for _section, row in self.rows() if row.dots}
        rated |= {pool.id for pool in self.pools}
        typed: list[tuple[str | None, Trait | Pool]] = [
            *((self.usual_trait(section, row), row) for section, row in self.rows() if row.name),
            *((usual_pool(pool), pool) for pool in self.pools if pool.dots is not None),
        ]
        return {usual: row for usual, row in reversed(typed) if usual and usual not in rated}

    @model_validator(mode="before")
    @classmethod
    def _fill_in(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        line = str(given.get("line"))
        usual = {str(section): names.usual_rows(line, section) for section in names.SECTIONS}
        lists = (usual | {"pools": names.usual_pools(line)}).items()
        blank = {name: [{"id": row} for row in rows] for name, rows in lists}
        return _blood_by_generation(blank | given)

    @model_validator(mode="after")
    def _ids_differ(self) -> Self:
        ids = [trait.id for _section, trait in self.rows()] + [pool.id for pool in self.pools]
        ids += [*Attributes.model_fields, "willpower"]
        refuse_repeated_ids(ids)
        refuse_repeated_ids([*names.SECTIONS, *(section.id for section in self.sections)])
        refuse_repeated_ids([item.id for item in (*self.weapons, *self.armour)])
        refuse_repeated_ids([fact.id for fact in self.heading])
        return self


class Sheet(Outline):
    willpower: Willpower = Willpower()
    arcs: Arcs = Field(default=0, description="Completed Arcs.")
    specialties: dict[Id, Line] = Field(default={}, description="Those of Attributes, by name.")
    health: Health = Health()
    modules: list[Tally] = Field(default=[], max_length=MAX_ITEMS)
    taken_over_in: Id | None = Field(
        default=None, description="The scene in which the last point went, while none is back."
    )
    form: Form = Field(default="homid", description="Only a werewolf has any other.")
    blood_overridden: bool = Field(
        default=False, description="The GM has set Blood's boxes, so the generation does not."
    )

    @property
    def blood_at_stake(self) -> bool:
        """Another generation might have no room for its points."""
        blood, least = self.pool("blood"), BY_GENERATION[13].blood
        return blood is not None and blood.points > least and not self.blood_overridden

    @property
    def willpower_limit(self) -> int:
        return min(NEW_CHARACTERS_WILLPOWER + self.arcs, 10)

    def with_rows(self, section: str, rows: list[Trait]) -> Self:
        for own in self.sections:
            if own.id == section:
                return self.but(sections=replaced(self.sections, own.but(rows=rows)))
        return self.but(**{section: rows})

    def attribute(self, name: str) -> Trait:
        dots = getattr(self.attributes, name)
        return Trait(id=name, dots=dots, specialty=self.specialties.get(name, ""))

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.willpower.rating > self.willpower_limit:
            raise BadInput("invalid", NEEDS_ARCS, field="arcs")
        if not self.specialties.keys() <= Attributes.model_fields.keys():
            message = _("Only Attributes keep their specialties here.")
            raise BadInput("invalid", message, field="specialties")
        if self.taken_over_in and self.willpower.points:
            message = _("The Storyteller takes over only at zero Willpower.")
            raise BadInput("invalid", message, field="taken_over_in")
        if self.form != "homid" and self.line != "werewolf":
            raise BadInput("invalid", NO_FORMS, field="form")
        return self


NEEDS_ARCS = _("Willpower 9 takes one completed Arc, and 10 takes two.")
NO_FORMS = _("Only a werewolf changes form.")
