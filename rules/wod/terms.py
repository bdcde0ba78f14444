"""The dice that a sheet gives to a pool, and those that its wounds take away."""

from typing import Literal

from rules.refusals import BadInput, Refusal
from rules.refusals import gettext_noop as _
from rules.values import Value, fold
from rules.wod import names
from rules.wod.sheet import Attributes, Sheet


class Term(Value):
    """One step of the pool's arithmetic."""

    source: Literal["trait", "typed", "modifier", "health"]
    dice: int
    id: str = ""
    name: str = ""


def _rollable(sheet: Sheet) -> list[tuple[str, str, int]]:
    """The id, the name and the dots of each."""
    ratings = [(name, "", getattr(sheet.attributes, name)) for name in Attributes.model_fields]
    ratings += [("willpower", "", sheet.willpower.rating)]
    rows = [trait for section, trait in sheet.rows() if section not in names.NEVER_ROLLED]
    ratings += [(row.id, row.name, row.dots) for row in rows]
    ratings += [(pool.id, pool.name, pool.dots) for pool in sheet.pools if pool.dots is not None]
    return ratings


def _trait(wanted: str, traits: list[tuple[str, str, int]]) -> Term:
    word = fold(wanted)
    by_id = (trait for trait in traits if trait[0] == wanted)
    by_name = (trait for trait in traits if word in (trait[0], fold(trait[1])))
    if found := next(by_id, None) or next(by_name, None):
        trait_id, name, dots = found
        return Term(source="trait", dice=dots, id=trait_id, name=name)
    # A GM can ask everyone for a trait that some of the sheets lack.
    if word in names.USUAL_TRAITS or word in names.RATED_POOLS:
        return Term(source="trait", dice=0, id=word)
    message = _("The sheet has no trait “%(name)s” to roll.")
    raise BadInput("unknown_trait", message, field="traits", name=wanted)


def traits_named(wanted: list[str], sheet: Sheet) -> list[Term]:
    """By their ids or their names, each once."""
    known = _rollable(sheet)
    return list({trait.id: trait for trait in (_trait(name, known) for name in wanted)}.values())


def wound_penalty(sheet: Sheet) -> list[Term]:
    penalty = sheet.health.penalty
    if penalty is None:
        message = _("The character is incapacitated, and has no dice to act with.")
        raise Refusal("incapacitated", message)
    return [Term(source="health", dice=penalty)] if penalty else []
