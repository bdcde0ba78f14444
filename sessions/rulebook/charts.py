"""Asking a system's explorer for a chart, and laying that out as stacked columns."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, Self, cast, get_args

from pydantic import Field, create_model

from rules.system import Explorer
from rules.systems import SYSTEMS
from rules.values import Id, Value
from sessions.rulebook.book import Book

# As many as fit under the columns on a phone.
_MOST_LABELS = 16


class ForTable(Value):
    campaign: Id | None = Field(default=None, description="One of yours, for its house rules.")


@cache
def query_of(system: str, explorer: Explorer) -> type[ForTable]:
    """The explorer's own input, with a campaign and any house rules to try instead of its own."""
    switches = SYSTEMS[system].house_rules
    bases: Any = (ForTable, explorer.input)
    trial = (switches, switches())
    return cast(type[ForTable], create_model("Query", __base__=bases, house_rules=trial))


@dataclass(frozen=True)
class Block:
    """One outcome in one column. Lengths are per cents of the plot, ready for an SVG."""

    outcome: str
    chance: float
    exact: str
    y: str
    height: str


@dataclass(frozen=True)
class Column:
    at: int
    labelled: bool
    x: str
    middle: str
    width: str
    blocks: list[Block]


@dataclass(frozen=True)
class Chart:
    explorer: Explorer
    asked: Value
    house_rules: Value

    @classmethod
    def of(cls, book: Book, explorer: Explorer, query: Value) -> Self:
        fields = dict(query)
        asked = explorer.input(**{name: fields[name] for name in explorer.input.model_fields})
        tried = fields["house_rules"].model_dump(exclude_unset=True)
        return cls(explorer, asked, book.house_rules.but(**tried))

    @cached_property
    def rows(self) -> Mapping[int, Mapping[str, Fraction]]:
        return self.explorer.chart(self.asked, self.house_rules)

    @cached_property
    def outcomes(self) -> list[str]:
        return list(dict.fromkeys(outcome for row in self.rows.values() for outcome in row))

    @property
    def idle_switches(self) -> list[str]:
        """The house rules that make no difference to this chart, and need not be offered."""
        idle = []
        for name, field in type(self.house_rules).model_fields.items():
            values = (False, True) if field.annotation is bool else get_args(field.annotation)
            others = [value for value in values if value != getattr(self.house_rules, name)]
            trials = (self.house_rules.but(**{name: value}) for value in others)
            charts = (self.explorer.chart(self.asked, trial) for trial in trials)
            if values and all(chart == self.rows for chart in charts):
                idle.append(name)
        return idle

    @cached_property
    def columns(self) -> list[Column]:
        slot = 1 / len(self.rows)
        every = next(n for n in (1, 2, 5, 10) if len(self.rows) <= n * _MOST_LABELS or n == 10)
        return [
            Column(
                at=at,
                labelled=at % every == 0,
                x=_share((place + 0.08) * slot),
                middle=_share((place + 0.5) * slot),
                width=_share(0.84 * slot),
                blocks=list(self._stack(row)),
            )
            for place, (at, row) in enumerate(self.rows.items())
        ]

    def _stack(self, row: Mapping[str, Fraction]) -> Iterator[Block]:
        top = Fraction(1)
        for outcome in self.outcomes:
            chance = row.get(outcome, Fraction(0))
            top -= chance
            yield Block(outcome, float(chance), str(chance), _share(top), _share(chance))


def _share(part: float | Fraction) -> str:
    return f"{100 * float(part):.2f}%"
