"""The dice that a sheet gives to a pool, and those that its wounds take away."""

from typing import Any, Literal

from pydantic import Field

from rules.refusals import BadInput, Refusal
from rules.refusals import gettext_noop as _
from rules.values import Value, fold
from rules.wod import names, stock
from rules.wod.forms import FORMS, shift_of
from rules.wod.sheet import Attributes, Sheet
from rules.wod.throws import RollKind


class Term(Value):
    """One step of the pool's arithmetic."""

    source: Literal["trait", "typed", "modifier", "health", "form", "weapon", "successes", "armour"]
    dice: int
    id: str = ""
    name: str = Field(default="", description="For `form`, the form. Its `id` is the Attribute.")


def rollable(sheet: Sheet) -> list[tuple[str, str, int]]:
    """The id, the name and the dots of each."""
    ratings = [(name, "", getattr(sheet.attributes, name)) for name in Attributes.model_fields]
    ratings += [("willpower", "", sheet.willpower.rating)]
    rows = [trait for section, trait in sheet.rows() if section not in names.NEVER_ROLLED]
    ratings += [(row.id, row.name, row.dots) for row in rows]
    ratings += [(pool.id, pool.name, pool.dots) for pool in sheet.pools if pool.dots is not None]
    return ratings


def usual_id(name: str) -> str | None:
    """Of a usual trait that can be rolled, from its id or its name in either language."""
    found = stock.TRAITS.id_of(name) or fold(name)
    return found if found in names.USUAL_TRAITS or found in names.RATED_POOLS else None


def _trait(wanted: str, traits: list[tuple[str, str, int]], stand_ins: dict[str, str]) -> Term:
    word, usual = fold(wanted), usual_id(wanted)
    wanted = stand_ins.get(word, wanted)
    by_id = (trait for trait in traits if trait[0] == wanted)
    by_name = (trait for trait in traits if word in (trait[0], fold(trait[1])))
    translated = (trait for trait in traits if trait[0] == stand_ins.get(usual or "", usual))
    if found := next(by_id, None) or next(by_name, None) or next(translated, None):
        trait_id, name, dots = found
        return Term(source="trait", dice=dots, id=trait_id, name=name)
    # A GM can ask everyone for a trait that some of the sheets lack.
    if usual:
        return Term(source="trait", dice=0, id=usual)
    message = _("The sheet has no trait “%(name)s” to roll.")
    raise BadInput("unknown_trait", message, field="traits", name=wanted)


def traits_named(wanted: list[str], sheet: Sheet) -> list[Term]:
    """By their ids or their names, each once."""
    known = rollable(sheet)
    stand_ins = {usual: row.id for usual, row in sheet.stand_ins().items()}
    present = {*stand_ins, *(trait_id for trait_id, _name, _dots in known)}
    # Time is a Sphere too, so a Realm's name counts only on a sheet that has that Realm.
    realms = {name: realm for name in wanted if (realm := stock.REALMS.id_of(name)) in present}
    found = (_trait(realms.get(name) or name, known, stand_ins) for name in wanted)
    return list({trait.id: trait for trait in found}.values())


def by_ids(sheet: Sheet, roll: dict[str, Any]) -> dict[str, Any]:
    traits = [term.id for term in traits_named(roll.get("traits", []), sheet)]
    return roll | {"traits": traits} if traits else roll


def with_form(terms: list[Term], sheet: Sheet) -> list[Term]:
    """Each Attribute among these, followed by what the sheet's form does to it."""
    shaped = []
    for term in terms:
        shaped.append(term)
        changed = term.source == "trait" and term.id in FORMS[sheet.form]
        if changed and (dice := shift_of(term.id, term.dice, sheet.form)):
            shaped.append(Term(source="form", dice=dice, id=term.id, name=sheet.form))
    return shaped


def armour_worn(sheet: Sheet) -> list[Term]:
    worn = (each for each in sheet.armour if each.worn and each.dice)
    return [Term(source="armour", dice=each.dice, id=each.id, name=each.name) for each in worn]


def refuse_incapacitated(sheet: Sheet) -> None:
    if sheet.health.penalty is None:
        message = _("The character is incapacitated, and has no dice to act with.")
        raise Refusal("incapacitated", message)


def _spared_alone(trait_id: str, sheet: Sheet) -> bool:
    """Whether it is a rating that is not an Attribute, an Ability or a power."""
    for section, row in sheet.rows():
        if row.id == trait_id:
            return section == "backgrounds"
    return trait_id in ("willpower", *names.RATED_POOLS) or sheet.pool(trait_id) is not None


def wound_penalty(terms: list[Term], kind: RollKind, sheet: Sheet) -> list[Term]:
    """What the sheet's wounds take from a pool of these terms."""
    traits = [term.id for term in terms if term.source == "trait"]
    if kind != "action" or not traits or (len(traits) == 1 and _spared_alone(traits[0], sheet)):
        return []
    refuse_incapacitated(sheet)
    return [Term(source="health", dice=penalty)] if (penalty := sheet.health.penalty) else []
