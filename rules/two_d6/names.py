"""Names as people type them, and names that the app has in both its languages."""

from collections.abc import Iterable
from typing import Self

from rules.values import Name, Value, fold


def folded(name: str) -> str:
    return " ".join(fold(name).split())


def repeats(names: Iterable[str]) -> bool:
    given = [folded(name) for name in names if name]
    return len(set(given)) != len(given)


class Words(Value):
    """A name in the campaign's tables. What the GM types reads the same in both languages."""

    en: Name
    ru: Name

    @classmethod
    def typed(cls, name: str) -> Self:
        return cls(en=name, ru=name)

    def to(self, language: str) -> str:
        return self.ru if language == "ru" else self.en

    def match(self, name: str) -> bool:
        return folded(name) in (folded(self.en), folded(self.ru))
