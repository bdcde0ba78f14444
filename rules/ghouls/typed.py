"""A check by name, as in `грация +крыши голод прыжок`, and the commands of a chat."""

import re

from rules.books import BookCommand, Books, Way
from rules.ghouls import checks, hunger, wounds
from rules.ghouls.house_rules import Table
from rules.ghouls.sheet import Quality, Sheet
from rules.naming import Named
from rules.notation.clues import anywhere, clue
from rules.refusals import gettext_noop as _
from rules.typed import Typed, TypedRoll

ATTRIBUTES = {
    "might": ("Might", "Мощь"),
    "grace": ("Grace", "Грация"),
    "senses": ("Senses", "Чувства"),
}
_SWITCHES = {
    "hungry": ("Hunger", "Голод", "hungry", "голодный", "голодная"),
    "danger": ("Danger", "Опасность", "опасно"),
}
_CHECK = checks.check.name
_FIRST = [
    *(Named(names, TypedRoll(_CHECK, {"attribute": key})) for key, names in ATTRIBUTES.items()),
    Named(("Hunger", "Голод"), TypedRoll(hunger.hunger_check.name)),
]
_SWITCH = re.compile(
    r",?\s+(?:{})(?!\w)".format(
        "|".join(f"(?P<{key}>{'|'.join(names)})" for key, names in _SWITCHES.items())
    ),
    re.IGNORECASE,
)
_LATE = clue(
    _("Write Hunger and danger before the label. Any label can go after #: %(place)s"),
    anywhere("|".join(name for names in _SWITCHES.values() for name in names)),
)


def by_name(typed: Typed, sheet: Sheet, table: Table) -> TypedRoll | None:
    if not (typed.is_plain and typed.begins_with_a_name):
        return None
    roll = typed.first(_FIRST)
    if roll.action != _CHECK:
        return roll.but(**typed.label())
    terms: list[Named[Quality | str]] = [
        *(Named([quality.name], quality, quality.id) for quality in sheet.all_qualities()),
        *(Named(names, key) for key, names in _SWITCHES.items()),
    ]
    while True:
        if switch := typed.take(_SWITCH):
            roll = roll.but(**{str(switch.lastgroup): True})
        elif sign := typed.sign():
            roll = _with_term(roll, sign, typed, terms)
        elif typed.rest[:1].isdecimal():
            raise typed.mistake(_("A check has no difficulty. Any label can go after #: %(place)s"))
        else:
            return roll.but(**typed.label(terms, [_LATE]))


def _with_term(
    roll: TypedRoll, sign: int, typed: Typed, terms: list[Named[Quality | str]]
) -> TypedRoll:
    at = typed.at
    if typed.number() is not None:
        raise typed.mistake(_("Dice come from Qualities, so name one here: %(place)s"), at)
    term = typed.name(terms)
    if sign < 0 and (term == "hungry" or (isinstance(term, Quality) and term.positive)):
        raise typed.mistake(_("This adds a die, so write it with +: %(place)s"), at)
    return roll.but(**{term: True}) if isinstance(term, str) else roll.adding("qualities", term.id)


def _harms(sheet: Sheet, table: Table) -> list[Way]:
    return [
        Named(("bodily", "телесная"), {"kind": "body"}),
        Named(("mental", "ментальная", "душевная", "психическая"), {"kind": "mind"}),
    ]


def _meals(sheet: Sheet, table: Table) -> list[Way]:
    return [Named(("gorge", "впрок", "досыта"), {"gorge": True})]


BOOKS = Books(
    examples=[_("/r grace +rooftops hunger jump"), _("/r might danger")],
    commands=[
        BookCommand(("wound", "рана"), _("Take a Wound"), wounds.wound, _harms, note="note"),
        BookCommand(("heal", "лечить"), _("Heal a Wound"), wounds.heal),
        BookCommand(("feed", "поесть", "еда"), _("Have a meal"), hunger.feed, _meals),
        BookCommand(("hunger", "голод"), _("Hunger check"), hunger.hunger_check, note="label"),
        BookCommand(
            ("kagune", "кагуне"), _("Release the Kagune"), hunger.activate_kagune, note="label"
        ),
        BookCommand(("retract", "убрать"), _("Put the Kagune away"), hunger.retract_kagune),
    ],
)
