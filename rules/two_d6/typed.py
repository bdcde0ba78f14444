"""A check by name, as in `бластер +прицел 6 выстрел`, and the commands of a chat."""

import re

from rules.books import BookCommand, Books, Way
from rules.naming import Named
from rules.notation.clues import DIFFICULTY_WORDS
from rules.refusals import gettext_noop as _
from rules.two_d6 import checks, force, lists
from rules.two_d6.house_rules import Table
from rules.two_d6.names import SKILLS
from rules.two_d6.sheet import Injury, Modifier, Sheet
from rules.typed import Typed, TypedRoll
from rules.upgrades import Fields

STATS = {
    "strength": ("Strength", "Сила"),
    "agility": ("Agility", "Ловкость"),
    "reaction": ("Reaction", "Реакция"),
    "senses": ("Senses", "Сенсорика"),
    "endurance": ("Endurance", "Выносливость"),
    "vitality": ("Vitality", "Живучесть"),
    "empathy": ("Empathy", "Эмпатия"),
    "learning": ("Learning", "Обучаемость"),
    "charisma": ("Charisma", "Харизма"),
    "will": ("Will", "Воля"),
    "midichlorians": ("Midichlorians", "Медихлорианы", "Мидихлорианы"),
    "beauty": ("Beauty", "Красота"),
    "luck": ("Luck", "Удача"),
    "experience": ("Experience", "Опыт"),
}
_CHECK = checks.check.name
_DIFFICULTY = re.compile(
    rf",?\s+(?:(?:{DIFFICULTY_WORDS}|vs|против)[.:=]?\s*)?(?P<number>[0-9]+)(?=$|[\s#]|[,:;]\s)",
    re.IGNORECASE,
)


def _traits(sheet: Sheet) -> list[Named[TypedRoll]]:
    traits = [Named(names, TypedRoll(_CHECK, {"stat": key})) for key, names in STATS.items()]
    for skill in sheet.skills:
        stock = SKILLS.names.get(SKILLS.id_of(skill.name) or "", ())
        roll = TypedRoll(_CHECK, {"skill": skill.id})
        traits.append(Named([skill.name, skill.name, *stock], roll, skill.id))
    return traits


def by_name(typed: Typed, sheet: Sheet, table: Table) -> TypedRoll | None:
    if not (typed.is_plain and typed.begins_with_a_name):
        return None
    roll = typed.first(_traits(sheet))
    if roll.action != _CHECK:
        return roll.but(**typed.label())
    held: list[Modifier | Injury] = [*sheet.modifiers, *sheet.injuries]
    modifiers = [Named([each.name], each.id, each.id) for each in held if each.name]
    roll = _with_modifiers(roll, typed, modifiers)
    if difficulty := typed.take(_DIFFICULTY):
        roll = _with_modifiers(roll.but(difficulty=int(difficulty["number"])), typed, modifiers)
    return roll.but(**typed.label(modifiers))


def _with_modifiers(roll: TypedRoll, typed: Typed, modifiers: list[Named[str]]) -> TypedRoll:
    while sign := typed.sign():
        if (number := typed.number()) is None:
            roll = roll.adding("modifiers", typed.name(modifiers))
        else:
            roll = roll.but(modifier=roll.input.get("modifier", 0) + sign * number)
    return roll


def _injuries(sheet: Sheet, table: Table) -> list[Way]:
    return [
        Named([hurt.name], {"injury": hurt.id}, hurt.id) for hurt in sheet.injuries if hurt.name
    ]


def _failed_nerve(result: Fields) -> bool:
    failed = result.get("outcome") in ("failure", "fumble") and "difficulty" in result
    return failed and result["character"]["stat"] in ("vitality", "empathy")


BOOKS = Books(
    examples=[_("/r blaster 6"), _("/r agility +2 7 jump")],
    commands=[
        BookCommand(("retry", "повтор"), _("Bear it by Will"), checks.retry, after=_failed_nerve),
        BookCommand(("wound", "рана", "травма"), _("Take an injury"), lists.injure, note="name"),
        BookCommand(("heal", "лечить"), _("Heal an injury"), lists.heal, _injuries),
        BookCommand(("spend", "трата"), _("Spend the Force"), force.spend_force, count="points"),
        BookCommand(
            ("regain", "вернуть"), _("Regain the Force"), force.restore_force, count="points"
        ),
    ],
)
