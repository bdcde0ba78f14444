"""Making a character by the rules. No dice are thrown."""

from rules.ghouls.house_rules import Table
from rules.ghouls.sheet import (
    WOUNDS_TO_GO_OUT,
    Attribute,
    Attributes,
    Gear,
    Kind,
    Quality,
    Sheet,
    WoundLimit,
)
from rules.ghouls.wounds import refuse_another_limit
from rules.values import Line, Name, Value


class Weapon(Value):
    """A ghoul's Kagune or a human's Quinque. Any part can be skipped."""

    name: Line = ""
    positive: Line = ""
    negative: Line = ""


class Start(Value):
    kind: Kind
    primary: Attribute
    concept: Name
    talent: Name
    flaw: Name
    weapon: Weapon | None = None


class Extra(Attributes):
    """A non-player character."""

    kind: Kind = "human"
    wound_limit: WoundLimit = WOUNDS_TO_GO_OUT


def improvise(extra: Extra) -> Sheet:
    attributes = Attributes(**extra.given("kind", "wound_limit"))
    return Sheet(kind=extra.kind, attributes=attributes, wound_limit=extra.wound_limit)


def enter(sheet: Sheet, table: Table) -> Sheet:
    refuse_another_limit(sheet.wound_limit)
    return sheet


def create(start: Start, table: Table) -> Sheet:
    return Sheet(
        kind=start.kind,
        attributes=Attributes.model_validate({start.primary: 3}),
        qualities=[
            Quality(name=start.concept, concept=True),
            Quality(name=start.talent),
            Quality(name=start.flaw, positive=False),
        ],
        gear=_armed_with(start.weapon or Weapon(), start.kind),
    )


def _armed_with(weapon: Weapon, kind: Kind) -> list[Gear]:
    if weapon == Weapon():
        return []
    sides = [(weapon.positive, True), (weapon.negative, False)]
    return [
        Gear(
            name=weapon.name,
            kind="kagune" if kind == "ghoul" else "quinque",
            qualities=[Quality(name=name, positive=positive) for name, positive in sides if name],
        )
    ]
