"""How each format of what this system stores differs from the one before."""

from rules.upgrades import Convert, Fields, Upgrade, filled, inside


def _each(convert: Convert, *names: str) -> Convert:
    def convert_fields(fields: Fields) -> Fields:
        for name in names:
            fields = inside(name, convert)(fields)
        return fields

    return convert_fields


_TRAIT = filled(description="", hidden=False, favoured=False)
_POOL = filled(description="")
_HEALTH = inside("health", filled(extra=0))
_TRAITS = _each(
    _TRAIT, "talents", "skills", "knowledges", "backgrounds", "powers", "merits", "flaws"
)

# It adds no row. A Virtue that was typed in as a pool is that Virtue, and Edit offers the rest.
_THE_WHOLE_CHARACTER = Upgrade(
    sheet=lambda sheet: _TRAITS(_HEALTH(inside("pools", _POOL)(sheet))),
    results={
        **dict.fromkeys(["add_trait", "edit_trait", "remove_trait"], _each(_TRAIT, "trait", "was")),
        **dict.fromkeys(
            ["add_pool", "edit_pool", "change_pool", "remove_pool"], _each(_POOL, "pool", "was")
        ),
        **dict.fromkeys(["damage", "heal"], _HEALTH),
        **dict.fromkeys(["roll", "retry"], filled(weapon=None)),
    },
)

UPGRADES = [_THE_WHOLE_CHARACTER]
