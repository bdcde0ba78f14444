"""Pricing a proposed sheet in experience, the GM editing the prices, and completing an Arc."""

from collections.abc import Iterator
from typing import NamedTuple

from pydantic import Field

from rules.actions import table_action
from rules.dice import Dice
from rules.refusals import BadInput
from rules.refusals import gettext_noop as _
from rules.results import Result
from rules.values import Ids, Line, Value, replaced
from rules.wod import names
from rules.wod.budgets import Count
from rules.wod.house_rules import Party, Table
from rules.wod.prices import Price, Priced
from rules.wod.rows import Trait, usual_pool
from rules.wod.sheet import Sheet

_POWERS = {
    "vampire": "discipline",
    "werewolf": "gift",
    "changeling": "art",
    **dict.fromkeys(names.AWAKENED, "sphere"),
    **dict.fromkeys(["sorcerer", "psychic"], "path"),
}


class Rating(NamedTuple):
    kind: str | None
    dots: int
    favoured: bool = False


class PriceEdit(Value):
    """All three numbers are replaced."""

    price: Priced
    first: Count | None = None
    times: Count | None = None
    favoured: Count | None = None


class PriceResult(Result):
    price: Price


class Arc(Value):
    characters: Ids = Field(default=[], description="Each gets one more completed Arc.")
    title: Line = ""


class ArcCompleted(Result):
    title: str


def _kind(sheet: Sheet, section: str, row: Trait) -> str | None:
    if section in names.ABILITIES:
        return "ability"
    if section != "powers":
        return None
    return "realm" if sheet.usual_trait(section, row) in names.REALMS else _POWERS.get(sheet.line)


def _ratings(sheet: Sheet) -> Iterator[tuple[str, Rating]]:
    yield "willpower", Rating("willpower", sheet.willpower.rating)
    for name, dots in sheet.attributes:
        yield name, Rating("attribute", dots)
    for section, row in sheet.rows():
        yield row.id, Rating(_kind(sheet, section, row), row.dots, row.favoured)
    for pool in sheet.pools:
        usual = usual_pool(pool)
        yield pool.id, Rating("virtue" if usual in names.VIRTUES else usual, pool.dots or 0)


def _costs(was: int, now: Rating, price: Price | None) -> list[int | None]:
    if price is None:
        return [None]
    # A Gift is learned whole, at its level.
    ratings = [now.dots] if now.kind == "gift" else range(was, now.dots)
    return [price.of_dot(rating, now.favoured) for rating in ratings]


def price(sheet: Sheet, proposed: Sheet, table: Table) -> int | None:
    """None unless something is raised, and all that is raised has a price."""
    prices: dict[str | None, Price] = {each.id: each for each in table.lore.prices}
    had = {key: rating.dots for key, rating in _ratings(sheet)}
    costs = [
        cost
        for key, now in _ratings(proposed)
        if now.dots > had.get(key, 0)
        for cost in _costs(had.get(key, 0), now, prices.get(now.kind))
    ]
    return sum(filter(None, costs)) if costs and None not in costs else None


@table_action("campaign")
def edit_price(
    party: Party, asked: PriceEdit, table: Table, dice: Dice
) -> tuple[Party, PriceResult]:
    """Set what a kind of dot costs in experience. A number that is left out becomes blank."""
    new = Price(id=asked.price, **asked.given("price"))
    lore = party.lore.but(prices=replaced(party.lore.prices, new))
    return Party(lore, party.scene, party.sheets), PriceResult(price=new)


@table_action("campaign", changes="build")
def complete_arc(party: Party, asked: Arc, table: Table, dice: Dice) -> tuple[Party, ArcCompleted]:
    """Complete an Arc for the chosen characters. One allows Willpower 9, and two allow 10."""
    if not asked.characters:
        raise BadInput("invalid", _("Choose at least one character."), field="characters")
    if not party.sheets.keys() >= set(asked.characters):
        message = _("No such character is in this campaign.")
        raise BadInput("unknown_character", message, field="characters")
    done = {key: party.sheets[key].but(arcs=party.sheets[key].arcs + 1) for key in asked.characters}
    return Party(party.lore, party.scene, {**party.sheets, **done}), ArcCompleted(title=asked.title)
