"""The lines, and the usual traits. A usual trait's id is its name, the same on every sheet."""

from typing import Literal, get_args

GameLine = Literal[
    "vampire",
    "werewolf",
    "changeling",
    "mage",
    "enlightened",
    "sorcerer",
    "extraordinary",
    "psychic",
    "mortal",
    "other",
]
LINES: list[GameLine] = list(get_args(GameLine))
AWAKENED = ["mage", "enlightened"]
HOLD_QUINTESSENCE = [*AWAKENED, "sorcerer", "extraordinary", "psychic"]

ATTRIBUTES = {
    "physical": ["strength", "dexterity", "stamina"],
    "social": ["charisma", "manipulation", "appearance"],
    "mental": ["perception", "intelligence", "wits"],
}
ABILITIES = {
    "talents": [
        *("alertness", "athletics", "awareness", "brawl", "empathy"),
        *("expression", "intimidation", "leadership", "streetwise", "subterfuge"),
    ],
    "skills": [
        *("animal_ken", "crafts", "drive", "etiquette", "firearms"),
        *("larceny", "melee", "performance", "stealth", "survival"),
    ],
    "knowledges": [
        *("academics", "computer", "finance", "investigation", "law"),
        *("medicine", "occult", "politics", "science", "technology"),
    ],
}
SPHERES = [
    *("correspondence", "entropy", "forces", "life", "matter"),
    *("mind", "prime", "spirit", "time"),
]

# The lists of rows on a sheet. Merits and Flaws have a cost in place of a rating.
Section = Literal["talents", "skills", "knowledges", "backgrounds", "powers", "merits", "flaws"]
SECTIONS: list[Section] = list(get_args(Section))
NEVER_ROLLED = ["merits", "flaws"]

# Dots are a rating, which can be rolled. Boxes hold points.
POOLS: dict[str, dict[str, int]] = {
    "blood": {"boxes": 10},
    "humanity": {"dots": 7, "boxes": 0},
    "rage": {"dots": 3, "boxes": 10},
    "gnosis": {"dots": 3, "boxes": 10},
    "glamour": {"dots": 4, "boxes": 10},
    "banality": {"dots": 3, "boxes": 10, "points": 0},
    "arete": {"dots": 1, "boxes": 0},
    "quintessence": {"boxes": 10},
    "paradox": {"boxes": 10, "points": 0},
}
RATED_POOLS = [name for name, pool in POOLS.items() if "dots" in pool]
_OWN_POOLS = {
    "vampire": ["blood", "humanity"],
    "werewolf": ["rage", "gnosis"],
    "changeling": ["glamour", "banality"],
    **{line: ["quintessence"] for line in HOLD_QUINTESSENCE},
    **{line: ["arete", "quintessence", "paradox"] for line in AWAKENED},
}

USUAL_TRAITS = {
    *(name for group in (ATTRIBUTES | ABILITIES).values() for name in group),
    *SPHERES,
    "willpower",
}


def usual_pools(line: str) -> list[str]:
    return _OWN_POOLS.get(line, [])


def usual_rows(line: str, section: str) -> list[str]:
    if section == "powers" and line in AWAKENED:
        return SPHERES
    return ABILITIES.get(section, [])
