"""What a dot costs in experience."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rules.values import Item
from rules.wod.budgets import Count

Priced = Literal[
    "attribute", "ability", "willpower", "virtue", "humanity", "discipline", "gift", "rage",
    "gnosis", "sphere", "arete", "art", "realm", "glamour", "path",
]  # fmt: skip


class Price(Item):
    """A blank has no price, and the GM names one when approving."""

    id: Priced
    first: Count | None = Field(default=None, description="The first dot.")
    times: Count | None = Field(
        default=None, description="A later dot: this × the rating before it. A Gift: × its level."
    )
    favoured: Count | None = Field(default=None, description="`times`, for a favoured power.")

    def of_dot(self, rating: int, favoured: bool) -> int | None:
        """Of the one that follows this rating."""
        times = self.favoured if favoured and self.favoured is not None else self.times
        if not rating and self.id != "gift":
            return self.first
        return None if times is None else times * rating


USUAL_PRICES = [
    Price(id="attribute", times=4),
    Price(id="ability", first=3, times=2),
    Price(id="willpower", times=1),
    Price(id="virtue", times=2),
    Price(id="humanity", times=2),
    Price(id="discipline", first=10, times=7, favoured=5),
    Price(id="gift", times=5, favoured=3),
    Price(id="rage", times=1),
    Price(id="gnosis", times=2),
    Price(id="sphere", first=10, times=8, favoured=7),
    Price(id="arete", times=8),
    Price(id="art", first=7, times=4),
    Price(id="realm", first=5, times=3),
    Price(id="glamour", times=3),
    Price(id="path", first=10, times=7),
]


def _one_of_each(prices: list[Price]) -> list[Price]:
    given = {price.id: price for price in prices}
    return [given.get(usual.id, usual) for usual in USUAL_PRICES]


Prices = Annotated[list[Price], Field(max_length=len(USUAL_PRICES)), AfterValidator(_one_of_each)]
