"""Finding what a typed name means: in any case, by its beginning, and never by a guess."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from enum import IntEnum
from functools import lru_cache
from itertools import takewhile
from typing import Generic, NamedTuple, TypeVar

from rules.values import fold

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

WORD = re.compile(r"[^\W_]+")
# What may stand between two words of one name. A sign after a space ends the name.
_GAP = re.compile(r"""[\s_'’"«»“”().,:/&!?]*(?:(?<!\s)-)?""")
_CLOSING = re.compile(r"""["»”)]*""")
# Shorter words are too often the start of a label, as in «сила в прыжке».
TELLING = 3


@dataclass(frozen=True)
class Named(Generic[T_co]):
    # One name, or the English, the Russian and any others.
    names: Sequence[str]
    meaning: T_co
    # Typed whole, it tells this from a namesake.
    key: str = ""

    def to(self, language: str) -> str:
        return self.names[language == "ru" and len(self.names) > 1]


class Fit(IntEnum):
    INSIDE = 1  # from one of its later words
    BEGINNING = 2
    WHOLE = 3


class Hit(NamedTuple, Generic[T]):
    named: Named[T]
    fit: Fit
    end: int


@lru_cache(maxsize=4096)
def _words_of(name: str) -> tuple[str, ...]:
    return tuple(WORD.findall(fold(name)))


def _typed_words(text: str, at: int) -> list[tuple[str, int]]:
    """Each word that could be part of a name, and where it ends."""
    words = []
    while (gap := _GAP.match(text, at)) and (word := WORD.match(text, gap.end())):
        at, closing = word.end(), _CLOSING.match(text, word.end())
        words.append((fold(word[0]), closing.end() if closing else at))
    return words


def _fit(name: Sequence[str], typed: Sequence[str]) -> tuple[int, Fit]:
    """How many of the typed words the name takes, and how well."""
    if name and tuple(typed[: len(name)]) == name:
        return len(name), Fit.WHOLE
    best = (0, Fit.INSIDE)
    for start in range(len(name) if len(typed[0]) >= TELLING else 1):
        taken = 0
        for count, (whole, part) in enumerate(zip(name[start:], typed, strict=False), 1):
            if not (whole == part or (whole.startswith(part) and not part.isdecimal())):
                break
            if count == 1 or len(part) >= TELLING:
                taken = count
        best = max(best, (taken, Fit.INSIDE if start else Fit.BEGINNING))
    return best


def hits(text: str, at: int, among: Iterable[Named[T]]) -> list[Hit[T]]:
    """What the text from `at` on may begin with. More than one means that it is unclear."""
    words = _typed_words(text, at)
    typed, found = [word for word, _end in words], []
    for named in among if words else ():
        taken, fit = max(_fit(_words_of(name), typed) for name in named.names)
        if (keyed := _fit(_words_of(named.key), typed))[1] is Fit.WHOLE:
            taken, fit = max(keyed, (taken, fit))
        if taken:
            found.append(Hit(named, fit, words[taken - 1][1]))
    best = max(((hit.end, hit.fit) for hit in found), default=None)
    # Beside a longer beginning, a whole name may still be meant, with a label after it.
    open_to_doubt = best is not None and best[1] is not Fit.WHOLE
    kept: list[Hit[T]] = []
    for hit in found:
        likely = (hit.end, hit.fit) == best or (open_to_doubt and hit.fit is Fit.WHOLE)
        if likely and all(hit.named.meaning != other.named.meaning for other in kept):
            kept.append(hit)
    return kept


def _reach(named: Named[T], words: list[tuple[str, int]]) -> int:
    """Where a slip for this name ends: the words after its first may be the name's too."""
    parts = [part for name in named.names for part in _words_of(name)[1:]]
    own = takewhile(lambda word: get_close_matches(word[0], parts, cutoff=0.7), words[1:])
    return [words[0], *own][-1][1]


def near_misses(text: str, at: int, among: Iterable[Named[T]], cutoff: float = 0.7) -> list[Hit[T]]:
    """What the next words may be a slip for, or another form of."""
    words = _typed_words(text, at)
    if not words:
        return []
    by_word: dict[str, list[Named[T]]] = {}
    for named in among:
        for part in {part for name in named.names for part in _words_of(name)}:
            by_word.setdefault(part, []).append(named)
    close = get_close_matches(words[0][0], by_word, cutoff=cutoff)
    found = {id(named): named for part in close for named in by_word[part]}
    return [Hit(named, Fit.INSIDE, _reach(named, words)) for named in found.values()]
