"""The campaign's own data: places that give Willpower back, budgets and prices."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from rules.values import MAX_ITEMS, Value
from rules.wod.budgets import Budgets, FreebiePrices, usual_budget
from rules.wod.names import LINES, GameLine
from rules.wod.prices import USUAL_PRICES, Prices
from rules.wod.rows import Row

USUAL_PLACES = ["caern", "cemeteries", "mystery", "petersburg"]

Lines = Annotated[
    list[GameLine],
    Field(min_length=1, max_length=MAX_ITEMS),
    AfterValidator(lambda chosen: [line for line in LINES if line in chosen]),
]
Per = Literal["night", "show"]


class Terms(Value):
    lines: Lines = Field(default=LINES, description="Whom it helps.")
    per: Per = "night"
    bars_wyrm: bool = Field(default=False, description="Servants of the Wyrm get nothing.")
    rest_only: bool = Field(default=False, description="It gives nothing during preparation.")
    stacks: bool = Field(default=False, description="It adds to the night's one place.")


class Place(Terms, Row):
    @model_validator(mode="after")
    def _named(self) -> Self:
        return self.require_name(self.id in USUAL_PLACES)


class Lore(Value):
    places: list[Place] = Field(
        max_length=MAX_ITEMS,
        default=[
            Place(id="caern", lines=["werewolf"]),
            Place(id="cemeteries", lines=["changeling"]),
            Place(id="mystery", lines=["vampire"], per="show"),
            Place(id="petersburg", bars_wyrm=True, rest_only=True, stacks=True),
        ],
    )
    budgets: Budgets = [usual_budget(line) for line in LINES]
    freebie_prices: FreebiePrices = FreebiePrices()
    prices: Prices = Field(default=USUAL_PRICES, description="In experience.")
