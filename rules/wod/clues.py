"""Words that these tables would mean as part of a pool's roll, and so are no comment."""

from rules.notation.clues import DIFFICULTY_WORDS, NUMBER, Clue, alone, anywhere, clue, first
from rules.refusals import gettext_noop as _

SPECIALTY_WORDS = r"sp|spec|speciali?ty|сп|спец(?:а|е|ой|уха)?|специал(?:изаци(?:я|и|ей)|ьность|ка)"
HUNGER_WORDS = r"(?:h|hunger\s*|голод\s*)"

ORDER = _(
    "Write the pool, the difficulty, then h2 or spec, and the comment last: 5 7 h2 jump. "
    "Any comment can go after #: %(place)s"
)
CHECK = _("A Hunger check is /h 1 or /h 2, and then a comment: %(place)s")
_BY_COMMAND = _(
    "Write /d 5 for damage, /s 5 for soak, and /l 5 for a legendary roll. "
    "A comment can go after #: %(place)s"
)

_WILLPOWER = clue(
    _(
        "To put Willpower into a character's roll, begin with /wp, as in /wp 5 7. "
        "A comment can go after #: %(place)s"
    ),
    anywhere(r"\d*(?:wp|псв|св|вп)|автоуспех\w*|auto.?success|no.?botch|без (?:ботча|провала)"),
    anywhere(r"(?:with|spend\w*|using) will(?:power)?|(?:с|за|трачу) (?:сил\w+ )?вол(?:ей|ю|и)"),
    alone("w|nb|will|willpower|воля|сила воли"),
)
_OUT_OF_PLACE = clue(
    ORDER,
    r"^[-+−–*×/÷<>=≥≤@]|[<>=≥≤]\s*\d|^\d+[^\W\d]?$",
    anywhere(rf"{SPECIALTY_WORDS}|{HUNGER_WORDS}\d+|(?-i:[tгт])\d+|\d+ ?(?:hunger|голода?)"),
    anywhere(rf"(?:{DIFFICULTY_WORDS})\W{{0,3}}{NUMBER}"),
    alone(rf"{DIFFICULTY_WORDS}|{NUMBER}|штраф|penalty|раны|wounds"),
)
_LATE_DIFFICULTY = clue(ORDER, first(r"(?:vs\.?|против|at|on|на|по) ?\d+"), r"(?<!\S)(?:[2-9]|10)$")
# A comment may repeat what its command says, but may not stand in for the command.
_OF_KINDS = {
    "damage": clue(_BY_COMMAND, anywhere("dmg|дамаг|(?:damage|урон)$"), first("damage|урон")),
    "soak": clue(_BY_COMMAND, anywhere("soak|соак|поглощение")),
    "hunger_check": clue(CHECK, alone("(?:hunger|rouse)(?: check)?|голод|проверка голода")),
}
_LEGENDARY = clue(_BY_COMMAND, anywhere("legendary|легендарный|легендарка"), alone("лег"))

AFTER_DICE = [_WILLPOWER, _OUT_OF_PLACE, _LATE_DIFFICULTY]


def after_pool(kind: str, legendary: bool, has_difficulty: bool) -> list[Clue]:
    return [
        _WILLPOWER,
        _OUT_OF_PLACE,
        *(each for other, each in _OF_KINDS.items() if other != kind),
        *([] if legendary else [_LEGENDARY]),
        *([] if has_difficulty else [_LATE_DIFFICULTY]),
    ]
