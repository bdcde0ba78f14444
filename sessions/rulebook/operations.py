"""The systems, their rules and their charts of odds. None of it needs a login."""

from inspect import getdoc

from django.utils.translation import gettext as translate
from pydantic import Field

from endpoints.answers import Answer, Listing
from endpoints.operations import Call, Operation, operation
from rules.system import Explorer, System
from rules.systems import SYSTEMS
from sessions.core.shown import AnyHouseRules
from sessions.rulebook.book import Section, open_book
from sessions.rulebook.charts import Chart, ForTable, query_of


class ShownSystem(Answer):
    key: str
    title: str
    summary: str
    house_rules: AnyHouseRules = Field(description="The defaults.")
    actions: list[str]
    charts: list[str]


class Reference(Answer):
    house_rules: AnyHouseRules
    sections: list[Section]
    topics: dict[str, str] = Field(description="The section behind each action and refusal code.")


class ChartRow(Answer):
    at: int = Field(description="A pool, a difficulty, or whatever else the chart runs along.")
    odds: dict[str, float]
    exact: dict[str, str] = Field(description="The same chances as fractions, such as “5/9”.")


class ShownChart(Answer):
    house_rules: AnyHouseRules
    rows: list[ChartRow]


@operation("GET systems/", public=True, page="home")
def list_systems(call: Call) -> Listing[ShownSystem]:
    """The systems that this server plays."""
    return Listing[ShownSystem](results=[_show_system(system) for system in SYSTEMS.values()])


@operation("GET systems/{system}/reference/", public=True, page="rules")
def read_reference(call: Call, asked: ForTable, system: str) -> Reference:
    """A system's rules in the caller's language."""
    book = open_book(call, system, asked.campaign)
    return Reference(
        house_rules=book.house_rules.model_dump(mode="json"),
        sections=book.sections,
        topics=dict(book.system.topics),
    )


def _show_system(system: System) -> ShownSystem:
    return ShownSystem(
        key=system.key,
        title=translate(system.title),
        summary=translate(system.summary),
        house_rules=system.house_rules().model_dump(mode="json"),
        actions=[system.key_of(action) for action in system.actions],
        charts=[explorer.name for explorer in system.explorers],
    )


def _charting(system: str, explorer: Explorer) -> Operation:
    def run(call: Call, asked: ForTable) -> ShownChart:
        chart = Chart.of(open_book(call, system, asked.campaign), explorer, asked)
        rows = [
            ChartRow(
                at=column.at,
                odds={block.outcome: block.chance for block in column.blocks},
                exact={block.outcome: block.exact for block in column.blocks},
            )
            for column in chart.columns
        ]
        return ShownChart(house_rules=chart.house_rules.model_dump(mode="json"), rows=rows)

    return Operation(
        name=f"{system}.{explorer.name}.chart",
        method="GET",
        path=f"systems/{system}/charts/{explorer.name}/",
        run=run,
        about=getdoc(explorer.chart) or "A chart of exact odds.",
        input=query_of(system, explorer),
        answer=ShownChart,
        public=True,
        writes=False,
        page="explorer",
        tag="systems",
    )


CHARTS = [_charting(key, each) for key, system in SYSTEMS.items() for each in system.explorers]
