"""A character's sheet, and what must always be true of it."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from rules.glossary import folded
from rules.refusals import BadInput, Refusal
from rules.refusals import gettext_noop as _
from rules.table import Party as AnyParty
from rules.table import Scene
from rules.two_d6.draft import Draft
from rules.two_d6.house_rules import HouseRules, Table
from rules.two_d6.lore import DAILY_GROWTH, FIRST_DIFFICULTY, Lore
from rules.two_d6.names import SKILLS, repeats
from rules.two_d6.stats import MOST, Bonus, Rating, Stat, Stats
from rules.values import MAX_ITEMS, Id, Item, Line, Name, Value, refuse_repeated_ids

MAX_VICES = 8

Level = Annotated[int, Field(ge=0, le=MOST)]
Speed = Annotated[float, Field(ge=0, le=2 * MOST)]
Target = Literal["roll", "difficulty"]


class Skill(Item):
    name: Name
    value: Rating = 2


class Modifier(Item):
    name: Name
    value: Bonus = 0
    applies_to: Target = "roll"


class Injury(Item):
    name: Line = ""
    modifier: Bonus = Field(default=0, description="Added to a roll that ticks this injury.")


class Belonging(Item):
    name: Name


class Penalty(Item):
    """With neither a stat nor a skill, it is taken from every roll."""

    stat: Stat | None = None
    skill: Name | None = None
    amount: Annotated[int, Field(ge=1, le=MOST)] = 1

    def weighs_on(self, stat: str | None, skill: str | None) -> bool:
        if self.skill:
            return SKILLS.same(self.skill, skill or "")
        return self.stat in (None, stat)


class Vice(Item):
    name: Name
    listed: Id | None = Field(default=None, description="The row that it was drawn from.")
    start: Rating = FIRST_DIFFICULTY
    growth: Rating = DAILY_GROWTH
    grown: Rating = Field(default=0, description="What the days have added to `start`.")
    held_back: bool = Field(default=False, description="Resisted, or not indulged for a day.")
    cured: bool = False
    penalties: list[Penalty] = Field(default=[], max_length=MAX_ITEMS)

    @property
    def difficulty(self) -> int:
        return self.start + self.grown


class Force(Value):
    points: Rating
    maximum: Rating

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.points > self.maximum:
            message = _("There are more Force points than the maximum.")
            raise BadInput("invalid", message, field="points")
        return self


class Sheet(Value):
    race: Line = ""
    profession: Line = ""
    level: Level = 1
    stats: Stats = Stats()
    force: Force | None = Field(default=None, description="Null without Midichlorians.")
    speed_override: Speed | None = Field(default=None, description="The GM's, in m/s.")
    skills: list[Skill] = Field(default=[], max_length=MAX_ITEMS)
    modifiers: list[Modifier] = Field(default=[], max_length=MAX_ITEMS)
    vices: list[Vice] = Field(default=[], max_length=MAX_VICES)
    injuries: list[Injury] = Field(default=[], max_length=MAX_ITEMS)
    gear: list[Belonging] = Field(default=[], max_length=MAX_ITEMS)
    artifacts: list[Belonging] = Field(default=[], max_length=MAX_ITEMS)
    patrons: list[Belonging] = Field(default=[], max_length=MAX_ITEMS)
    attempt: Annotated[int, Field(ge=1, le=10**9)] = Field(default=1, description="At creation.")
    draft: Draft | None = Field(default=None, description="Null once creation is finished.")

    def speed(self, house_rules: HouseRules) -> float:
        if self.speed_override is not None:
            return self.speed_override
        both = self.stats.strength + self.stats.agility
        return both / 2 if house_rules.speed == "average" else float(both)

    def skill_called(self, name: str) -> Skill | None:
        """By its id or its name, or else by its stock name in the other language."""
        spelt = (s for s in self.skills if s.id == name or folded(s.name) == folded(name))
        translated = (s for s in self.skills if SKILLS.same(s.name, name))
        return next(spelt, None) or next(translated, None)

    def by_ids(self, roll: dict[str, Any]) -> dict[str, Any]:
        skill = self.skill_called(roll["skill"]) if roll.get("skill") else None
        return roll | {"skill": skill.id} if skill else roll

    def penalties_on(self, stat: str | None, skill: str | None) -> list[tuple[Vice, Penalty]]:
        held = (vice for vice in self.vices if not vice.cured)
        return [(vice, p) for vice in held for p in vice.penalties if p.weighs_on(stat, skill)]

    @model_validator(mode="before")
    @classmethod
    def _fill_in(cls, given: Any) -> Any:
        """The Force pool starts full, and as large as Midichlorians."""
        if not isinstance(given, dict):
            return given
        stats, force = given.get("stats"), given.get("force") or {}
        stat = (dict(stats) if isinstance(stats, dict | Stats) else {}).get("midichlorians")
        if stat is None or not isinstance(force, dict):
            return given
        if stat == 0 and not force:  # As in a correction, 0 means no Force.
            return given | {"stats": dict(stats or {}) | {"midichlorians": None}}
        maximum = force.get("maximum", stat)
        return given | {"force": {"points": maximum, "maximum": maximum} | force}

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.force and self.stats.midichlorians is None:
            raise BadInput("invalid", _("Force points need Midichlorians."), field="force")
        if repeats(skill.name for skill in self.skills):
            raise BadInput("invalid", _("Two skills have the same name."), field="skills")
        if repeats(vice.name for vice in self.vices):
            raise BadInput("invalid", _("The character already has this vice."), field="vices")
        lists = [value for _name, value in self if isinstance(value, list)]
        lists += [vice.penalties for vice in self.vices]
        if self.draft:
            lists.append([*self.draft.stats.slots, *self.draft.skills.slots])
        ids = [item.id for items in lists for item in items]
        refuse_repeated_ids(ids)
        return self


Party = AnyParty[Lore, Scene, Sheet]


def finished(sheet: Sheet, table: Table) -> None:
    if sheet.draft:
        raise Refusal("still_a_draft", _("Finish making the character first."))


def draft_of(sheet: Sheet) -> Draft:
    if sheet.draft is None:
        raise Refusal("already_made", _("The character is already made."))
    return sheet.draft


def draft_at(sheet: Sheet, table: Table) -> Draft:
    """The draft under the caps that its race has now. A race that is gone keeps its first ones."""
    draft = draft_of(sheet)
    race = next((race for race in table.lore.races if race.id == draft.race), None)
    return draft.but(caps=race.caps) if race else draft


def in_the_making(sheet: Sheet, table: Table) -> None:
    draft_of(sheet)
