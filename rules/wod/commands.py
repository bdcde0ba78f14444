"""Reading the campaign's dice commands: `[/COMMAND] POOL [DIFFICULTY] [comment]`."""

import re
from dataclasses import dataclass
from typing import Literal

from rules.dice import MAX_POOL
from rules.notation.clues import DICE_WORDS, DIFFICULTY_WORDS
from rules.notation.expression import mistake
from rules.notation.labels import label_of
from rules.notation.reading import Reader, refuse_long
from rules.refusals import BadInput
from rules.refusals import gettext_noop as _
from rules.typed import COMMAND, ROLL_COMMANDS
from rules.wod.clues import AFTER_DICE, CHECK, HUNGER_WORDS, ORDER, SPECIALTY_WORDS, after_pool
from rules.wod.throws import HARDEST, USUAL_DIFFICULTY

MOST_HUNGER = 5

Kind = Literal["action", "damage", "soak", "hunger_check"]


@dataclass(frozen=True)
class Command:
    kind: Kind
    pool: int
    difficulty: int
    specialty: bool
    legendary: bool
    hunger: int
    comment: str
    has_difficulty: bool = False


_PLAIN = {"", *ROLL_COMMANDS}
_KINDS: dict[str, Kind] = {
    "s": "soak",
    "soak": "soak",
    "d": "damage",
    "dmg": "damage",
    "h": "hunger_check",
}
_WITH_SPECIALTY = {"w", "sp", "spec"}
_LEGENDARY = "l"
NAMES = {*_PLAIN, *_KINDS, *_WITH_SPECIALTY, _LEGENDARY}


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_SUM = _compiled(rf"(?P<sum>[0-9]+(?:\s*[-+−–]\s*[0-9]+)*)(?:\s*(?:{DICE_WORDS})\b)?")
_TENS = _compiled(r"(?P<sum>[0-9]+)\s*[dкд]\s*10(?![0-9])")
_EXPRESSION = _compiled(r"[-+−–*×/÷()0-9\s]*[dкд]\s*[0-9%]|[^0-9]|$")
_OPTIONS = {
    name: _compiled(rf",?\s+(?P<option>{pattern})(?=$|[\s#]|[,:;](?:\s|$))")
    for name, pattern in {
        "difficulty": (
            rf"(?:(?:(?:по|на|со|at|vs)\s+)?(?:{DIFFICULTY_WORDS})[.:=]?\s*"
            r"|(?:vs|против)\s*(?=[0-9]+(?![0-9]|\s+\w)))?(?P<number>[0-9]+)"
        ),
        "hunger": rf"{HUNGER_WORDS}(?P<number>[0-9]+)",
        "specialty": rf"(?:{SPECIALTY_WORDS})\.?",
    }.items()
}
_DASH = _compiled(r"\s+[-–—](?=\s+[^\s0-9])")


def read(text: str) -> Command | None:
    """None if the text is no command, and is to be read as an expression."""
    refuse_long(text)
    start = COMMAND.match(text)
    assert start, "Every part of the pattern is optional."
    name = (start["name"] or "").lower()
    if name not in NAMES:
        return None
    kind, tens = _KINDS.get(name, "action"), _TENS.match(text, start.end())
    pool = tens or (not _EXPRESSION.match(text, start.end()) and _SUM.match(text, start.end()))
    options, at = _options(text, pool.end()) if pool else ({}, start.end())
    if not pool or (tens and "difficulty" not in options):
        if name not in _PLAIN:
            advice = CHECK if kind == "hunger_check" else ORDER
            raise mistake("unclear_expression", advice, text, at)
        if tens:
            _refuse_pool_words(text)
        return None
    size = sum(map(int, re.findall(r"-?[0-9]+", re.sub(r"[-−–]\s*", "-", pool["sum"]))))
    if kind == "hunger_check" and (options or size not in (1, 2)):
        raise mistake("unclear_expression", CHECK, text, start.end())
    return after(name, text, pool.end(), size)


def after(name: str, text: str, at: int, size: int) -> Command:
    """The command `name`, whose pool of this size ends at `at`."""
    kind, (options, at) = _KINDS.get(name, "action"), _options(text, at)
    legendary, has_difficulty = name == _LEGENDARY, "difficulty" in options
    clues = after_pool(kind, legendary, has_difficulty)
    dash = _DASH.match(text, at)
    comment = label_of(text, dash.end() if dash else at, clues, numbered=has_difficulty)
    return Command(
        kind=kind,
        pool=_checked_pool(size),
        difficulty=_difficulty(options.get("difficulty")),
        specialty=name in _WITH_SPECIALTY or "specialty" in options,
        legendary=legendary,
        hunger=min(_hunger(options.get("hunger")), size),
        comment=comment,
        has_difficulty=has_difficulty,
    )


def has_options(text: str, at: int) -> bool:
    return bool(_options(text, at)[0])


def _refuse_pool_words(text: str) -> None:
    """`5d10 spec` would be added up, though a pool is meant."""
    reader = Reader(text)
    reader.read()
    label_of(text, reader.at, AFTER_DICE)


def _options(text: str, at: int) -> tuple[dict[str, re.Match[str]], int]:
    """Each option that comes next, once and in any order, and where they end."""
    found: dict[str, re.Match[str]] = {}
    for _turn in _OPTIONS:
        for name, pattern in _OPTIONS.items():
            if name not in found and (option := pattern.match(text, at)):
                found[name], at = option, option.end()
    return found, at


def _checked_pool(size: int) -> int:
    if not 1 <= size <= MAX_POOL:
        message = _("The first number is the pool: from 1 to %(limit)s dice.")
        raise BadInput("invalid", message, field="expression", limit=MAX_POOL)
    return size


def _difficulty(option: re.Match[str] | None) -> int:
    difficulty = int(option["number"]) if option else USUAL_DIFFICULTY
    if not 2 <= difficulty <= HARDEST:
        message = _("The second number is the difficulty: from 2 to 10.")
        raise BadInput("invalid", message, field="expression")
    return difficulty


def _hunger(option: re.Match[str] | None) -> int:
    if option and not 1 <= int(option["number"]) <= MOST_HUNGER:
        message = _("Hunger dice go from h1 to h5: %(place)s")
        raise mistake("unclear_expression", message, option.string, option.start("option"))
    return int(option["number"]) if option else 0
