"""A pool by the names of its traits, as in `ловкость+скрытность 7 крадусь`."""

from pydantic import ValidationError

from rules.dice import MAX_POOL
from rules.naming import Named
from rules.refusals import gettext_noop as _
from rules.typed import Typed, TypedRoll, choose
from rules.wod import commands, names, stock
from rules.wod.house_rules import Table
from rules.wod.rolls import PoolRoll, gather, roll
from rules.wod.rows import usual_pool
from rules.wod.sheet import Sheet
from rules.wod.terms import rollable

WILLPOWER = ("wp", "will", "псв", "воля")
AIDS = {"auto": "auto_success", "nobotch": "no_botch"}
_AID_NAMES = {
    "auto": ("Automatic success", "Автоуспех"),
    "nobotch": ("No botch", "Без ботча"),
}
# What players call them, beside the sheet's own words.
_ALSO = {
    "willpower": ("Воля", "СВ"),
    "charisma": ("Харизма",),
    "manipulation": ("Манипуляция",),
    "wits": ("Смекалка",),
    "alertness": ("Внимательность",),
    "brawl": ("Рукопашный бой",),
    "firearms": ("Огнестрел",),
    "melee": ("Холодное оружие",),
}
_STOCK = {**stock.TRAITS.names, **stock.REALMS.names}

Read = tuple[TypedRoll, commands.Command | None]


def _traits(sheet: Sheet) -> list[Named[str]]:
    """Those on the sheet, and the line's usual Abilities, which are rolled with no dots too."""
    usual = {row.id: sheet.usual_trait(section, row) for section, row in sheet.rows()}
    usual |= {pool.id: usual_pool(pool) for pool in sheet.pools}
    stand_ins = sheet.stand_ins()
    own = {trait_id: name for trait_id, name, _dots in rollable(sheet)}
    lacking = (
        each for section in names.ABILITIES for each in names.usual_rows(sheet.line, section)
    )
    traits = []
    for trait_id, name in (dict.fromkeys(lacking, "") | own).items():
        key = usual.get(trait_id) or trait_id
        known = (*_STOCK.get(key, ()), *_ALSO.get(key, ()))
        if (name or known) and trait_id not in stand_ins:
            traits.append(Named((name, name, *known) if name else known, trait_id, trait_id))
    return traits


def by_name(typed: Typed, sheet: Sheet, table: Table) -> TypedRoll | str | None:
    aided = typed.command in (*WILLPOWER, *AIDS)
    if not aided and typed.command not in commands.NAMES - {"h"}:
        return None
    found: Read | None
    if typed.begins_with_a_name:
        found = _named(typed, "r" if aided else typed.command, sheet)
    elif aided and typed.answering and not typed.rest:
        found = TypedRoll(roll.name), None
    elif aided or typed.on_sheet:
        found = _numbered(typed, aided)
    else:
        return None
    if found is None:
        return None
    asked, command = found
    if aided:
        asked = asked.but(willpower=_aid(typed, sheet))
    if command and (command.legendary or command.hunger):
        return _as_a_free_roll(typed, asked, command, sheet, table)
    return asked


def _named(typed: Typed, name: str, sheet: Sheet) -> Read:
    traits = _traits(sheet)
    asked = typed.first(
        [
            *(Named(t.names, TypedRoll(roll.name, {"traits": [t.meaning]}), t.key) for t in traits),
            *(Named([w.name], TypedRoll(roll.name, {"weapon": w.id}), w.id) for w in sheet.weapons),
        ]
    )
    if asked.action != roll.name:
        return asked.but(**typed.label()), None
    while sign := typed.sign():
        at = typed.at
        if (number := typed.number()) is not None:
            asked = asked.but(modifier=asked.input.get("modifier", 0) + sign * number)
        elif sign < 0 or "traits" not in asked.input:
            raise typed.mistake(_("A number of dice must come here: %(place)s"))
        elif (trait := typed.name(traits)) in asked.input["traits"]:
            raise typed.mistake(_("This trait is in the pool already: %(place)s"), at)
        else:
            asked = asked.adding("traits", trait)
    if not commands.has_options(typed.text, typed.at):
        typed.refuse_name(traits)
    return _with_options(asked, commands.after(name, typed.text, typed.at, MAX_POOL))


def _numbered(typed: Typed, aided: bool) -> Read | None:
    # Spaces in place of the command keep the places that a refusal points to.
    command = commands.read(" " * typed.at + typed.text[typed.at :] if aided else typed.text)
    if command is None and aided:
        raise typed.mistake(_("A pool must come here, as a number or as traits: %(place)s"))
    if command is None or (not aided and (command.legendary or command.hunger)):
        return None
    return _with_options(TypedRoll(roll.name, {"pool": command.pool}), command)


def _with_options(asked: TypedRoll, command: commands.Command) -> Read:
    """Only what was typed, so that a weapon or a saved roll keeps the rest."""
    typed = {
        "difficulty": command.has_difficulty and command.difficulty,
        "specialty": command.specialty,
        "kind": command.kind != "action" and command.kind,
        "label": command.comment,
    }
    return asked.but(**{name: value for name, value in typed.items() if value}), command


def _aid(typed: Typed, sheet: Sheet) -> str:
    if typed.command in AIDS or sheet.line not in names.AWAKENED:
        return AIDS.get(typed.command, "no_botch")
    rest = typed.text.lstrip()[1 + len(typed.command) :].strip()
    choices = [
        {"name": f"{both[typed.language == 'ru']} (/{name})", "expression": f"/{name} {rest}"}
        for name, both in _AID_NAMES.items()
    ]
    raise choose(choices, 0)


def _as_a_free_roll(
    typed: Typed, asked: TypedRoll, command: commands.Command, sheet: Sheet, table: Table
) -> str:
    """Hunger dice and legendary rolls are free rolls, so the sheet only counts their pool."""
    if asked.input.get("willpower"):
        raise typed.mistake(_("Willpower cannot go into a roll with Hunger dice: %(place)s"), 0)
    try:
        plan = gather(sheet, PoolRoll.model_validate(asked.input), table)
    except ValidationError:
        raise typed.mistake(_("This pool is too large: %(place)s"), 0) from None
    name = "l" if command.legendary else {"damage": "d", "soak": "s"}.get(plan.kind, "r")
    options = [f"h{command.hunger}"] * bool(command.hunger) + ["spec"] * plan.specialty
    label = asked.input.get("label", "")
    return f"/{name} {plan.pool} {plan.difficulty} {' '.join(options)} # {label}"
