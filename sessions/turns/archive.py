"""Turn orders in a campaign's archive."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.upgrades import Fields
from rules.values import Value
from sessions.archive.exporter import Exporter
from sessions.archive.importer import Importer
from sessions.archive.rows import Key, Number, Row, Seq, require
from sessions.archive.sections import Section
from sessions.turns.models import TurnOrder
from sessions.turns.order import Turn


class TurnEntry(Turn):
    character: Key | None = None
    number: Number | None = None
    edge: Number | None = None


class Order(Value):
    entries: list[TurnEntry]
    round: Seq
    current: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{0,20}$")]

    @model_validator(mode="after")
    def _each_entry_once(self) -> Self:
        ids = {entry.id for entry in self.entries if len(entry.id) <= 20}
        require(len(ids) == len(self.entries), "entries")
        return self


class TurnOrderRow(Row, Order):
    file = "turn_orders.jsonl"
    models = [TurnOrder]

    id: Key
    session: Key | None = None


def known_order(exporter: Exporter, order: Fields) -> Fields:
    """A turn order without those whom the log has not yet shown to the archive's maker."""
    entries = [
        e for e in order["entries"] if e["character"] in exporter.names or not e["character"]
    ]
    hidden = {entry["id"] for entry in order["entries"] if entry not in entries}
    current = "" if order["current"] in hidden else order["current"]
    readable = {None, *exporter.readable}
    entries = [
        e if e["character"] in readable else Turn.model_validate(e).without_throw().model_dump()
        for e in entries
    ]
    return {"entries": entries, "round": order["round"], "current": current}


class TurnOrderSection(Section[TurnOrderRow]):
    row = TurnOrderRow

    def write(self, exporter: Exporter) -> Iterator[Fields]:
        for order in exporter.campaign.turn_orders.order_by("session__opened"):
            row = TurnOrderRow.of(order)
            yield row | known_order(exporter, row)

    def read(self, importer: Importer, row: TurnOrderRow) -> None:
        ids = importer.ids
        importer.once(row, "session")
        entries = [
            entry.model_dump()
            | {"character": ids.of(entry.character, "entries", "character", "absent")}
            for entry in row.entries
        ]
        order = TurnOrder(
            **row.pick("round", "current"),
            id=ids.add(row.id, "turns"),
            campaign_id=importer.campaign.id,
            session_id=ids.of(row.session, "session", "session"),
            entries=entries,
        )
        importer.stage.add(order)
