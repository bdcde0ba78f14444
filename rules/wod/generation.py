"""What a vampire's generation, which is written as free text, gives."""

import re
from dataclasses import dataclass

from rules.values import fold


@dataclass(frozen=True)
class Vitae:
    blood: int
    a_turn: int


BY_GENERATION = {
    13: Vitae(10, 1),
    12: Vitae(11, 1),
    11: Vitae(12, 1),
    10: Vitae(13, 1),
    9: Vitae(14, 2),
    8: Vitae(15, 3),
    7: Vitae(20, 4),
    6: Vitae(30, 6),
    5: Vitae(40, 8),
    4: Vitae(50, 10),
}
THINNEST = 16
# From the fourth on: the Roman numeral, the English ordinal, and the Russian one's stem.
_SPELLED = [
    *("iv fourth четверт", "v fifth пят", "vi sixth шест", "vii seventh седьм"),
    *("viii eighth восьм", "ix ninth девят", "x tenth десят", "xi eleventh одиннадцат"),
    *("xii twelfth двенадцат", "xiii thirteenth тринадцат", "xiv fourteenth четырнадцат"),
    *("xv fifteenth пятнадцат", "xvi sixteenth шестнадцат"),
]
_NUMBERS = {word: number for number, words in enumerate(_SPELLED, 4) for word in words.split()}
_ENDING = re.compile(r"(?:ое|ого|ом|ый|ой|ая)$")


def vitae_of(generation: str) -> Vitae | None:
    """None unless the text names one generation of the table: "9 (was 10)" is not guessed at."""
    words = re.findall(r"[0-9]+|[^\W\d_]+", fold(generation))
    named = (int(w) if w.isdecimal() else _NUMBERS.get(_ENDING.sub("", w)) for w in words)
    numbers = {number for number in named if number is not None}
    if len(numbers) != 1 or (number := numbers.pop()) > THINNEST:
        return None
    return BY_GENERATION.get(min(number, 13))
