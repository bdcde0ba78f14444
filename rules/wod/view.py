"""What the sheet's page needs worked out. Each reason is the one that the action would give."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, get_args

from rules.refusals import Refusal
from rules.wod import names, pools, regaining, rolls, spending, stock
from rules.wod.budgets import FreebiePrices
from rules.wod.card import Card, tracks
from rules.wod.forms import ALL, FORMS, shift_of
from rules.wod.generation import BY_GENERATION
from rules.wod.house_rules import Table
from rules.wod.lore import Lore, Place
from rules.wod.modules import bonus_for
from rules.wod.rows import Armour, Fact, Pool, Trait, Weapon, usual_pool
from rules.wod.sheet import LEVELS, PENALTIES, Sheet, Tally
from rules.wod.terms import Term, traits_named
from rules.wod.throws import Aid


@dataclass(frozen=True)
class Option:
    """A way to spend or regain Willpower. `reason` says why not, and is yet to be translated."""

    key: str
    reason: str
    place: Place | None = None


@dataclass(frozen=True)
class Group:
    key: str
    rows: Sequence[Trait | Pool]
    # Usual rows that were removed, and can be brought back.
    missing: list[str]
    # The player added it, perhaps under a name of their own.
    own: bool = False
    name: str = ""

    @property
    def total(self) -> int:
        return sum(row.dots or 0 for row in self.rows)

    @property
    def used(self) -> list[Trait | Pool]:
        """Without the usual powers that have no dots, such as most of a young mage's Spheres."""
        return [row for row in self.rows if row.dots or row.name or row.description]


@dataclass(frozen=True)
class Arm:
    weapon: Weapon
    # Empty if one of the traits that it is rolled with has left the sheet.
    to_hit: list[Term]


@dataclass(frozen=True)
class View:
    card: Card
    setting: spending.Setting
    tally: Tally | None
    bonus: int
    # Spending a point now would leave none.
    last_point: bool
    attributes: list[Group]
    abilities: list[Group]
    advantages: list[Group]
    quirks: list[Group]
    virtues: Group
    # Those that are not drawn as Virtues.
    pools: list[Pool]
    missing_pools: list[str]
    missing_sections: list[str]
    blood_is_set: bool
    # The line's usual fields, filled in or not, and then the rest.
    heading: list[Fact]
    # What the form adds to each Attribute.
    shifts: dict[str, int]
    arms: list[Arm]
    levels: list[tuple[str, int | None]]
    described: list[Trait | Pool | Weapon | Armour]
    # In print, it has things for a second page.
    overleaf: bool
    # By its own id, the usual id that a typed row answers to.
    answers_to: dict[str, str]
    aids: list[Option]
    purposes: list[Option]
    ways: list[Option]

    @property
    def own_sections(self) -> list[Group]:
        return [group for group in self.advantages if group.own and group.rows]


_TRACK = list(zip(LEVELS, PENALTIES[1:], strict=True))

LISTS = {
    "lines": {
        line: {
            "pools": [Pool(id=pool) for pool in names.usual_pools(line)],
            "powers": [Trait(id=power) for power in names.usual_rows(line, "powers")],
            "abilities": {
                section: [Trait(id=name) for name in own]
                for section, own in names.OWN_ABILITIES.get(line, {}).items()
            },
            "virtues": [Pool(id=pool) for pool in names.usual_pools(line) if pool in names.VIRTUES],
            "heading": names.usual_heading(line),
            "sections": names.usual_sections(line),
        }
        for line in names.LINES
    },
    "attributes": [
        Group(group, [Trait(id=name, dots=1) for name in usual], [])
        for group, usual in names.ATTRIBUTES.items()
    ],
    "abilities": [
        Group(group, [Trait(id=name) for name in usual], [])
        for group, usual in names.ABILITIES.items()
    ],
    "own_abilities": [
        name for name, section in names.SECTION_OF.items() if name not in names.ABILITIES[section]
    ],
    "virtues": names.VIRTUES,
    "forms": {
        form: [changes.get(name) for name in FORMS["crinos"]] for form, changes in FORMS.items()
    },
    "form_changes": list(FORMS["crinos"]),
    "all_dots": ALL,
    "generations": BY_GENERATION,
    "budgets": Lore().budgets,
    "prices": Lore().prices,
    "freebie_prices": FreebiePrices(),
    "hold_quintessence": names.HOLD_QUINTESSENCE,
    "places": Lore().places,
    "rated": names.RATED_POOLS,
    "levels": _TRACK,
}


def _reason(check: Callable[..., object], *arguments: Any) -> str:
    try:
        check(*arguments)
    except Refusal as refusal:
        return refusal.message
    return ""


def _ways(sheet: Sheet, table: Table) -> list[Option]:
    sources = ["nature", "quintessence", "sleep", "meditation"]
    if sheet.line not in names.HOLD_QUINTESSENCE:
        sources.remove("quintessence")
    ways: list[tuple[str, Place | None]] = [(source, None) for source in sources]
    ways += [("place", place) for place in table.lore.places if sheet.line in place.lines]
    return [Option(way[0], _reason(regaining.use_up, *way, sheet, table), way[1]) for way in ways]


def _groups(sheet: Sheet, sections: list[str]) -> list[Group]:
    present = {sheet.usual_trait(*row) for row in sheet.rows()}
    return [
        Group(
            section,
            getattr(sheet, section),
            [row for row in names.usual_rows(sheet.line, section) if row not in present],
        )
        for section in sections
    ]


def _virtues(sheet: Sheet) -> list[Pool]:
    """One that was typed in with boxes is drawn as the pool that it is."""
    virtues = (pool for pool in sheet.pools if usual_pool(pool) in names.VIRTUES)
    return [pool for pool in virtues if pool.dots is not None and not pool.boxes]


def _heading(sheet: Sheet) -> list[Fact]:
    usual = {name: Fact(id=name) for name in names.usual_heading(sheet.line)}
    return list((usual | {fact.id: fact for fact in sheet.heading}).values())


def _arm(weapon: Weapon, sheet: Sheet) -> Arm:
    try:
        return Arm(weapon, traits_named(weapon.traits, sheet))
    except Refusal:
        return Arm(weapon, [])


def _missing_sections(sheet: Sheet) -> list[str]:
    present = {stock.SECTIONS.id_of(each.name) for each in sheet.sections} | set(sheet.lists())
    return [section for section in names.usual_sections(sheet.line) if section not in present]


def view(sheet: Sheet, table: Table) -> View:
    virtues = _virtues(sheet)
    missing = [pool for pool in names.usual_pools(sheet.line) if not sheet.pool(pool)]
    own = [Group(each.id, each.rows, [], own=True, name=each.name) for each in sheet.sections]
    rows: list[Trait | Pool | Weapon | Armour] = [row for _section, row in sheet.rows()]
    described = [r for r in (*rows, *sheet.pools, *sheet.weapons, *sheet.armour) if r.description]
    more = [described, sheet.weapons, sheet.armour, sheet.gear, *(each.rows for each in own)]
    powers, backgrounds = _groups(sheet, ["powers", "backgrounds"])
    aids = get_args(Aid) if sheet.line in names.AWAKENED else ["no_botch"]
    return View(
        card=tracks(sheet, table),
        setting=spending.setting_of(table),
        tally=spending.tally_of(sheet, table),
        bonus=bonus_for(sheet.willpower.rating),
        last_point=sheet.willpower.points == 1 and spending.setting_of(table) != "downtime",
        attributes=[
            Group(group, [sheet.attribute(name) for name in usual], [])
            for group, usual in names.ATTRIBUTES.items()
        ],
        abilities=_groups(sheet, list(names.ABILITIES)),
        advantages=[powers, *own, backgrounds],
        quirks=_groups(sheet, names.NEVER_ROLLED),
        virtues=Group("virtues", virtues, [pool for pool in missing if pool in names.VIRTUES]),
        pools=[pool for pool in sheet.pools if pool not in virtues],
        missing_pools=[pool for pool in missing if pool not in names.VIRTUES],
        missing_sections=_missing_sections(sheet),
        blood_is_set=pools.blood_is_set(sheet),
        heading=_heading(sheet),
        shifts={name: shift_of(name, dots, sheet.form) for name, dots in sheet.attributes},
        arms=[_arm(weapon, sheet) for weapon in sheet.weapons],
        levels=[("bruised", 0)] * sheet.health.extra + _TRACK,
        described=described,
        overleaf=any(more) or sheet.line == "werewolf",
        answers_to={row.id: usual for usual, row in sheet.stand_ins().items()},
        aids=[Option(aid, _reason(rolls.can_aid, aid, sheet, table)) for aid in aids],
        purposes=[
            Option(purpose, _reason(spending.can_spend, purpose, sheet, table))
            for purpose in get_args(spending.Purpose)
        ],
        ways=_ways(sheet, table),
    )
