"""A sheet's dots against its line's budget, and the GM editing the budgets."""

from collections.abc import Iterator, Mapping

from pydantic import Field

from rules.actions import table_action
from rules.dice import Dice
from rules.results import Result
from rules.values import Value, find, replaced
from rules.wod import names
from rules.wod.budgets import Budget, Count, FreebiePrices, Priorities
from rules.wod.house_rules import Party, Table
from rules.wod.sheet import Sheet


class Outlay(Value):
    part: str = Field(description="Such as `physical`, `talents`, `virtues` or `flaws`.")
    spent: int
    free: int
    freebies: int = Field(description="What the rest costs. Flaws give some back.")


class Appraisal(Value):
    parts: list[Outlay]
    freebies: int = Field(description="The sum over the parts.")
    allowed: int = Field(description="The freebie points that the line has.")


class BudgetEdit(Value):
    line: names.GameLine
    attribute_groups: Priorities | None = None
    ability_groups: Priorities | None = None
    backgrounds: Count | None = None
    powers: Count | None = None
    realms: Count | None = None
    virtues: Count | None = None
    willpower: Count | None = None
    freebies: Count | None = None


class BudgetResult(Result):
    budget: Budget


class FreebiePricesEdit(Value):
    attribute: Count | None = None
    ability: Count | None = None
    background: Count | None = None
    willpower: Count | None = None
    power: Count | None = None
    art: Count | None = None
    realm: Count | None = None
    virtue: Count | None = None
    humanity: Count | None = None
    arete: Count | None = None


class FreebiePricesResult(Result):
    prices: FreebiePrices


def _outlay(part: str, spent: int, free: int, price: int) -> Outlay:
    return Outlay(part=part, spent=spent, free=free, freebies=max(spent - free, 0) * price)


def _by_priority(spent: Mapping[str, int], free: list[int], price: int) -> Iterator[Outlay]:
    """The fullest group gets the largest share, which is always the cheapest way."""
    shares = dict(zip(sorted(spent, key=lambda group: -spent[group]), free, strict=True))
    return (_outlay(group, dots, shares[group], price) for group, dots in spent.items())


def _rating(sheet: Sheet, pool_id: str) -> int:
    pool = sheet.pool(pool_id)
    return (pool and pool.dots) or 0


def _outlays(sheet: Sheet, budget: Budget, prices: FreebiePrices) -> Iterator[Outlay]:
    dots = {section: sum(row.dots for row in rows) for section, rows in sheet.lists().items()}
    raised = {
        group: sum(max(getattr(sheet.attributes, name) - 1, 0) for name in usual)
        for group, usual in names.ATTRIBUTES.items()
    }
    yield from _by_priority(raised, budget.attribute_groups, prices.attribute)
    trained = {section: dots[section] for section in names.ABILITIES}
    yield from _by_priority(trained, budget.ability_groups, prices.ability)
    yield _outlay("backgrounds", dots["backgrounds"], budget.backgrounds, prices.background)
    if sheet.line == "changeling":
        realms = sum(r.dots for r in sheet.powers if sheet.usual_trait("powers", r) in names.REALMS)
        yield _outlay("arts", dots["powers"] - realms, budget.powers, prices.art)
        yield _outlay("realms", realms, budget.realms, prices.realm)
    else:
        yield _outlay("powers", dots["powers"], budget.powers, prices.power)

    conscience, self_control, courage = virtues = [_rating(sheet, v) for v in names.VIRTUES]
    yield _outlay("virtues", sum(max(v - 1, 0) for v in virtues), budget.virtues, prices.virtue)
    if humanity := _rating(sheet, "humanity"):
        yield _outlay("humanity", humanity, conscience + self_control, prices.humanity)
    if arete := _rating(sheet, "arete"):
        yield _outlay("arete", arete, 1, prices.arete)
    free = budget.willpower or max(courage, 1)
    yield _outlay("willpower", sheet.willpower.rating, free, prices.willpower)
    yield _outlay("merits", dots["merits"], 0, 1)
    yield _outlay("flaws", dots["flaws"], 0, -1)


def appraise(sheet: Sheet, table: Table) -> Appraisal:
    budget = find(table.lore.budgets, sheet.line, "line")
    outlays = _outlays(sheet, budget, table.lore.freebie_prices)
    parts = [outlay for outlay in outlays if outlay.spent or outlay.free]
    return Appraisal(parts=parts, freebies=sum(p.freebies for p in parts), allowed=budget.freebies)


@table_action("campaign")
def edit_budget(
    party: Party, asked: BudgetEdit, table: Table, dice: Dice
) -> tuple[Party, BudgetResult]:
    """Change the dots and freebie points that a line gets at creation."""
    budget = find(party.lore.budgets, asked.line, "line").but(**asked.given("line"))
    lore = party.lore.but(budgets=replaced(party.lore.budgets, budget))
    return Party(lore, party.scene, party.sheets), BudgetResult(budget=budget)


@table_action("campaign")
def edit_freebie_prices(
    party: Party, asked: FreebiePricesEdit, table: Table, dice: Dice
) -> tuple[Party, FreebiePricesResult]:
    """Change what a dot costs in freebie points."""
    prices = party.lore.freebie_prices.but(**asked.given())
    lore = party.lore.but(freebie_prices=prices)
    return Party(lore, party.scene, party.sheets), FreebiePricesResult(prices=prices)
