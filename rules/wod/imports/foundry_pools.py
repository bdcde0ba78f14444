"""Foundry's "advantages": Willpower, Virtues, Renown and the lines' pools, in either layout."""

from rules.wod import names
from rules.wod.imports import labels
from rules.wod.imports.draft import Draft
from rules.wod.imports.foundry_texts import worded
from rules.wod.imports.source import Source

USUAL = {pool.replace("_", ""): pool for pool in names.POOLS} | {
    "bloodpool": "blood",
    "path": "humanity",
    "honor": "honour",
}


def _own_name(draft: Draft, usual: str, pool: Source) -> str:
    """That of a Path in place of Humanity, or of Instinct in place of Self-Control."""
    custom, label = pool.text("custom"), worded(pool.text("label"))
    if custom or not label or USUAL.get(label.lower()) == usual or label == "Custom":
        return custom
    return draft.translate(labels.POOLS[label.lower()]) if label.lower() in labels.POOLS else label


def read_pool(draft: Draft, key: str, pool: Source, name: str = "") -> None:
    dots, points, boxes = map(pool.number, ["permanent", "temporary", "max"])
    usual = USUAL.get(key)
    pool.drop("value", "perturn", "bearing")
    if key == "willpower":
        draft.willpower(dots, points)
    elif usual == "blood":
        draft.blood(points, boxes)
    elif usual:
        renamed = usual in ("humanity", *names.VIRTUES)
        own = _own_name(draft, usual, pool) if renamed else ""
        draft.pool(usual, own, dots=dots, points=points, boxes=boxes)
    else:
        title = draft.translate(labels.POOLS[key]) if key in labels.POOLS else name or key.title()
        draft.pool(None, title, dots=dots, points=points, boxes=boxes)


def read_older_pools(draft: Draft, system: Source) -> None:
    """Every actor has them all, and its settings say which are in use."""
    advantages, settings = system["advantages"], system["settings"]
    found = {key: (advantages[key], key) for key in advantages if key != "virtues"}
    found |= {key: (advantages["virtues"][key], "virtue") for key in advantages["virtues"]}
    found |= {key: (system["renown"][key], "renown") for key in ("glory", "honor", "wisdom")}
    found |= {key: (system[key], key) for key in ("quintessence", "paradox") if key in system}
    order = names.usual_pools(draft.line)
    for key in sorted(found, key=lambda key: [*order, USUAL.get(key)].index(USUAL.get(key))):
        pool, switch = found[key]
        shown = settings.fields.get(f"has{switch}", key == "willpower" or USUAL.get(key) in order)
        if shown and pool.fields:
            read_pool(draft, key, pool)
        else:
            pool.drop("perturn")
    # The oldest files repeat these outside `advantages`.
    system.drop(*(key for key in ("virtues", "path") if key in advantages))
