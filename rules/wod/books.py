"""The commands of a chat: Willpower, health and the line's pools."""

from collections.abc import Sequence
from functools import partial

from rules.books import BookCommand, Books, Way
from rules.naming import Named
from rules.refusals import gettext_noop as _
from rules.upgrades import Fields
from rules.wod import health, hits, modules, pools, regaining, retries, spending, stock
from rules.wod.house_rules import Table
from rules.wod.rows import Pool, usual_pool
from rules.wod.sheet import Sheet
from rules.wod.typed import AIDS, WILLPOWER

_HARMS = {
    "bashing": ("bashing", "ударный", "лёгкий", "тупой"),
    "lethal": ("lethal", "летальный", "тяжёлый"),
    "aggravated": ("aggravated", "агравированный", "аггравированный", "губительный"),
}
_PURPOSES = {"resist": ("resist", "сопротивление"), "power": ("power", "способность")}
_SOURCES = {
    "nature": ("Nature", "Натура"),
    "sleep": ("Sleep", "Сон"),
    "meditation": ("Meditation", "Медитация"),
    "quintessence": ("Quintessence", "Квинтэссенция"),
}


def _counted(names: Sequence[str]) -> list[str]:
    """With the forms that follow a number in Russian, as in «2 летальных»."""
    stems = [name[:-2] for name in names[1:]]
    return [*names, *(stem + ending for stem in stems for ending in ("ых", "их", "ого"))]


def _harms(sheet: Sheet, table: Table) -> list[Way]:
    return [Named(_counted(names), {"kind": key}) for key, names in _HARMS.items()]


def _purposes(sheet: Sheet, table: Table) -> list[Way]:
    return [Named(names, {"purpose": key}) for key, names in _PURPOSES.items()]


def _sources(sheet: Sheet, table: Table) -> list[Way]:
    ways: list[Way] = [Named(names, {"source": key}) for key, names in _SOURCES.items()]
    for place in table.lore.places:
        names = [place.name] if place.name else stock.PLACES.names[place.id]
        ways.append(Named(names, {"source": "place", "place": place.id}, place.id))
    return ways


def _pool_way(pool: Pool, by: int) -> Way:
    known = stock.POOLS.names.get(usual_pool(pool) or "", ())
    names = (pool.name, pool.name, *known) if pool.name else known
    return Named(names, {"pool": pool.id, "by": by}, pool.id)


def _pools(by: int, sheet: Sheet, table: Table) -> list[Way]:
    return [_pool_way(pool, by) for pool in sheet.pools if pool.boxes]


def _failed(result: Fields) -> bool:
    return result.get("outcome") == "failure" and result.get("setting") == "module"


def _hit(result: Fields) -> bool:
    armed = bool(result.get("weapon")) and result["kind"] == "action"
    return armed and result["outcome"] == "success"


BOOKS = Books(
    examples=[_("/r dexterity+stealth 7 sneaking"), _("/r 5 7 jump")],
    rolls={
        ("w", "sp", "spec"): _("Roll with a specialty"),
        ("d", "dmg"): _("Roll damage"),
        ("s", "soak"): _("Roll to soak"),
        ("l",): _("A legendary roll"),
        ("h",): _("Hunger check"),
        WILLPOWER: _("Roll with a point of Willpower"),
        ("nobotch",): _("The same, against a botch"),
        ("auto",): _("The same, for an automatic success"),
    },
    on_sheet=[*WILLPOWER, *AIDS],
    warnings={
        "last_point": _(
            "This is the last point of Willpower. "
            "Without it, the Storyteller takes over the character."
        )
    },
    commands=[
        BookCommand(
            ("retry", "повтор", "переброс"),
            _("Retry for a point of Willpower"),
            retries.retry,
            count="increase",
            after=_failed,
        ),
        BookCommand(
            ("hit", "попадание"),
            _("Roll the hit's damage"),
            hits.roll_damage,
            count="modifier",
            after=_hit,
        ),
        BookCommand(
            ("spend", "трата"),
            _("Spend Willpower"),
            spending.spend,
            _purposes,
            usual={"purpose": "other"},
            note="note",
        ),
        BookCommand(
            ("regain", "вернуть"),
            _("Regain Willpower"),
            regaining.recover,
            _sources,
            asks=True,
            note="note",
        ),
        BookCommand(
            ("wound", "рана"),
            _("Take damage"),
            health.damage,
            _harms,
            asks=True,
            count="levels",
            note="note",
        ),
        BookCommand(("heal", "лечить"), _("Heal damage"), health.heal, _harms, count="levels"),
        BookCommand(
            ("use", "потратить"),
            _("Spend from a pool"),
            pools.change_pool,
            partial(_pools, -1),
            asks=True,
            count="by",
        ),
        BookCommand(
            ("feed", "gain", "пополнить"),
            _("Feed, or fill a pool"),
            pools.change_pool,
            partial(_pools, 1),
            asks=True,
            count="by",
        ),
        BookCommand(("module", "модуль"), _("Throw for starting Willpower"), modules.start_module),
    ],
)
