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
# What a line adds to those thirty.
_MAGES = {
    "talents": ["art"],
    "skills": ["martial_arts", "meditation", "research"],
    "knowledges": ["cosmology", "enigmas", "esoterica"],
}
OWN_ABILITIES = {
    "werewolf": {"talents": ["primal_urge"], "knowledges": ["enigmas", "rituals"]},
    "changeling": {"talents": ["kenning"], "knowledges": ["enigmas", "gremayre"]},
    **dict.fromkeys(AWAKENED, _MAGES),
}
# The section of every usual Ability.
SECTION_OF = {
    name: section
    for sections in (ABILITIES, *OWN_ABILITIES.values())
    for section, usual in sections.items()
    for name in usual
}
REALMS = ["actor", "fae", "nature_realm", "prop", "scene", "time_realm"]
SPHERES = [
    *("correspondence", "entropy", "forces", "life", "matter"),
    *("mind", "prime", "spirit", "time"),
]

# The lists of rows on a sheet. Merits and Flaws have a cost in place of a rating.
Section = Literal["talents", "skills", "knowledges", "backgrounds", "powers", "merits", "flaws"]
SECTIONS: list[Section] = list(get_args(Section))
NEVER_ROLLED = ["merits", "flaws"]
# Sections that a player may add without naming them, and the lines that are offered each.
OWN_SECTIONS = {
    "paths": ["vampire"],
    "rituals": ["vampire", "sorcerer"],
    "rites": ["werewolf"],
    "rotes": AWAKENED,
}

_OWN_HEADING = {
    "vampire": ["generation", "sire", "sect", "weakness"],
    "werewolf": ["breed", "auspice", "rank", "pack", "totem"],
    "changeling": ["seeming", "court", "house", "legacies"],
    **{line: ["essence", "paradigm", "practice", "instruments"] for line in AWAKENED},
}
HEADING = {"concept", "age", *(name for own in _OWN_HEADING.values() for name in own)}

VIRTUES = ["conscience", "self_control", "courage"]
RENOWN = ["glory", "honour", "wisdom"]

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
    **{virtue: {"dots": 1, "boxes": 0} for virtue in VIRTUES},
    **{renown: {"dots": 0, "boxes": 10} for renown in RENOWN},
}
RATED_POOLS = [name for name, pool in POOLS.items() if "dots" in pool]
_OWN_POOLS = {
    "vampire": ["blood", "humanity", *VIRTUES],
    "werewolf": ["rage", "gnosis", *RENOWN],
    "mortal": VIRTUES,
    "changeling": ["glamour", "banality"],
    **{line: ["quintessence"] for line in HOLD_QUINTESSENCE},
    **{line: ["arete", "quintessence", "paradox"] for line in AWAKENED},
}

USUAL_TRAITS = {
    *(name for group in ATTRIBUTES.values() for name in group),
    *SECTION_OF,
    *SPHERES,
    "willpower",
}


def usual_pools(line: str) -> list[str]:
    return _OWN_POOLS.get(line, [])


def usual_rows(line: str, section: str) -> list[str]:
    if section == "powers":
        return SPHERES if line in AWAKENED else REALMS if line == "changeling" else []
    return [*ABILITIES.get(section, []), *OWN_ABILITIES.get(line, {}).get(section, [])]


def usual_sections(line: str) -> list[str]:
    return [section for section, lines in OWN_SECTIONS.items() if line in lines]


def usual_heading(line: str) -> list[str]:
    return ["concept", "age", *_OWN_HEADING.get(line, [])]
