"""Weapons, armour and other gear."""

from pydantic import Field

from rules.actions import Right, action
from rules.dice import Dice
from rules.results import Result
from rules.values import Id, Name, Value, added, find, refuse_stale, removed, replaced
from rules.wod.house_rules import Table
from rules.wod.rows import About, Armour, Difficulty, GearDice, Harm, Modifier, ToHit, Weapon
from rules.wod.sheet import Gear, Sheet
from rules.wod.terms import traits_named


class WeaponFields(Value):
    traits: ToHit | None = Field(default=None, description="The roll to hit, by ids or names.")
    modifier: Modifier | None = None
    difficulty: Difficulty | None = None
    damage: GearDice | None = None
    harm: Harm | None = None
    strength: bool | None = None
    description: About | None = None


class NewWeapon(WeaponFields):
    name: Name


class WhichWeapon(Value):
    weapon: Id


class WeaponEdit(WeaponFields, WhichWeapon):
    name: Name | None = None
    base: About | None = Field(default=None, description="The name if given, or the description.")


class WeaponResult(Result):
    weapon: Weapon


class ArmourFields(Value):
    dice: GearDice | None = None
    description: About | None = None


class NewArmour(ArmourFields):
    name: Name


class WhichArmour(Value):
    armour: Id


class ArmourEdit(ArmourFields, WhichArmour):
    name: Name | None = None
    base: About | None = Field(default=None, description="The name if given, or the description.")


class Wearing(WhichArmour):
    worn: bool


class ArmourResult(Result):
    armour: Armour


class GearText(Value):
    gear: Gear
    base: Gear | None = None


class GearWritten(Result):
    pass


def _by_ids(weapon: Weapon, sheet: Sheet) -> Weapon:
    """Its traits are kept by their ids, and so outlast a renaming."""
    return weapon.but(traits=[term.id for term in traits_named(weapon.traits, sheet)])


def _refuse_stale(asked: WeaponEdit | ArmourEdit, old: Weapon | Armour) -> None:
    refuse_stale(asked.base, old.description if asked.name is None else old.name)


@action(Right.EDIT, changes="state")
def add_weapon(
    sheet: Sheet, asked: NewWeapon, table: Table, dice: Dice
) -> tuple[Sheet, WeaponResult]:
    """Add a weapon: its roll to hit, and its damage dice, perhaps added to Strength."""
    weapon = _by_ids(Weapon(**asked.given()), sheet)
    return sheet.but(weapons=added(sheet.weapons, weapon)), WeaponResult(weapon=weapon)


@action(Right.EDIT, quiet=True, changes="state")
def edit_weapon(
    sheet: Sheet, asked: WeaponEdit, table: Table, dice: Dice
) -> tuple[Sheet, WeaponResult]:
    """Change a weapon."""
    old = find(sheet.weapons, asked.weapon, "weapon")
    _refuse_stale(asked, old)
    new = old.but(**asked.given("weapon", "base"))
    new = _by_ids(new, sheet) if asked.traits else new
    return sheet.but(weapons=replaced(sheet.weapons, new)), WeaponResult(weapon=new)


@action(Right.EDIT, changes="state")
def remove_weapon(
    sheet: Sheet, asked: WhichWeapon, table: Table, dice: Dice
) -> tuple[Sheet, WeaponResult]:
    """Remove a weapon."""
    weapon = find(sheet.weapons, asked.weapon, "weapon")
    return sheet.but(weapons=removed(sheet.weapons, weapon)), WeaponResult(weapon=weapon)


@action(Right.EDIT, changes="state")
def add_armour(
    sheet: Sheet, asked: NewArmour, table: Table, dice: Dice
) -> tuple[Sheet, ArmourResult]:
    """Add armour. While it is worn, its dice go into every soak that is made of traits."""
    armour = Armour(**asked.given())
    return sheet.but(armour=added(sheet.armour, armour)), ArmourResult(armour=armour)


def _put(sheet: Sheet, armour: Armour) -> tuple[Sheet, ArmourResult]:
    return sheet.but(armour=replaced(sheet.armour, armour)), ArmourResult(armour=armour)


@action(Right.EDIT, quiet=True, changes="state")
def edit_armour(
    sheet: Sheet, asked: ArmourEdit, table: Table, dice: Dice
) -> tuple[Sheet, ArmourResult]:
    """Change armour's name, dice or description."""
    old = find(sheet.armour, asked.armour, "armour")
    _refuse_stale(asked, old)
    return _put(sheet, old.but(**asked.given("armour", "base")))


@action(Right.EDIT, quiet=True, changes="state")
def wear(sheet: Sheet, asked: Wearing, table: Table, dice: Dice) -> tuple[Sheet, ArmourResult]:
    """Put armour on, or take it off."""
    return _put(sheet, find(sheet.armour, asked.armour, "armour").but(worn=asked.worn))


@action(Right.EDIT, changes="state")
def remove_armour(
    sheet: Sheet, asked: WhichArmour, table: Table, dice: Dice
) -> tuple[Sheet, ArmourResult]:
    """Remove armour."""
    armour = find(sheet.armour, asked.armour, "armour")
    return sheet.but(armour=removed(sheet.armour, armour)), ArmourResult(armour=armour)


@action(Right.EDIT, quiet=True, changes="state")
def write_gear(
    sheet: Sheet, asked: GearText, table: Table, dice: Dice
) -> tuple[Sheet, GearWritten]:
    """Rewrite the list of other gear."""
    refuse_stale(asked.base, sheet.gear)
    return sheet.but(gear=asked.gear), GearWritten()
