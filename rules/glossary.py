"""Stock things, which are the same thing whichever language names them."""

from collections.abc import Mapping
from functools import lru_cache

from rules.values import fold


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    return " ".join(fold(name).split())


class Glossary:
    """The stock things of one kind, by id: the English name, the Russian, and any others in use."""

    def __init__(self, names: Mapping[str, tuple[str, ...]]) -> None:
        self.names = names
        self._ids = {folded(name): stock_id for stock_id, each in names.items() for name in each}

    def id_of(self, name: str) -> str | None:
        return self._ids.get(folded(name))

    def key(self, name: str) -> str:
        """Equal for two names of one thing, stock or not."""
        stock_id = self.id_of(name)
        return folded(self.names[stock_id][0] if stock_id else name)

    def same(self, one: str, other: str) -> bool:
        return self.key(one) == self.key(other)
