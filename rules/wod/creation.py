"""Making a character. Only Willpower is limited: the budget of dots refuses nothing."""

from pydantic import Field

from rules.values import Value
from rules.wod.house_rules import Table
from rules.wod.names import ABILITIES, GameLine, usual_rows
from rules.wod.rows import Dots, Trait
from rules.wod.sheet import (
    NEW_CHARACTERS_WILLPOWER,
    Attributes,
    Outline,
    Rating,
    Sheet,
    Willpower,
)


class Start(Outline):
    willpower: int = Field(default=5, ge=1, le=NEW_CHARACTERS_WILLPOWER, description="The rating.")


class Extra(Value):
    """A non-player character."""

    line: GameLine = "mortal"
    attributes: Dots = Field(default=2, description="The dots of every Attribute.")
    abilities: Dots = Field(default=1, description="The dots of every Ability.")
    willpower: Rating = 4


def create(start: Start, table: Table) -> Sheet:
    return Sheet(**start.given("willpower"), willpower=Willpower(rating=start.willpower))


def improvise(extra: Extra) -> Sheet:
    abilities = {
        section: [Trait(id=name, dots=extra.abilities) for name in usual_rows(extra.line, section)]
        for section in ABILITIES
    }
    return Sheet.model_validate(
        {
            "line": extra.line,
            "attributes": dict.fromkeys(Attributes.model_fields, extra.attributes),
            "willpower": {"rating": extra.willpower},
            "arcs": max(extra.willpower - NEW_CHARACTERS_WILLPOWER, 0),
            **abilities,
        }
    )
