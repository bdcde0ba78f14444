"""What the GM's dashboard shows of a character, and when it should stand out."""

from pydantic import Field

from rules.results import Tracks
from rules.system import Gauge
from rules.two_d6.cravings import Craving, held_back
from rules.two_d6.house_rules import Table
from rules.two_d6.sheet import Force, Injury, Sheet

MANY_INJURIES = 3


class Card(Tracks):
    level: int
    reaction: int
    will: int
    speed: float = Field(description="Top speed in m/s, by the campaign's formula.")
    force: Force | None
    injuries: list[Injury]
    held_back: list[Craving]
    penalized: bool
    draft: bool = Field(description="The character is still being made.")
    attempt: int
    stats: dict[str, int]


def tracks(sheet: Sheet, table: Table) -> Card:
    cravings = held_back(sheet)
    slipping = any(craving.difficulty > sheet.stats.will for craving in cravings)
    hurt = len(sheet.injuries)
    return Card(
        alert="alarm" if hurt >= MANY_INJURIES else "danger" if hurt or slipping else "calm",
        level=sheet.level,
        reaction=sheet.stats.reaction,
        will=sheet.stats.will,
        speed=sheet.speed(table.house_rules),
        force=sheet.force,
        injuries=sheet.injuries,
        held_back=cravings,
        penalized=any(vice.penalties for vice in sheet.vices),
        draft=sheet.draft is not None,
        attempt=sheet.attempt,
        stats={name: value for name, value in sheet.stats if value is not None},
    )


def gauges(sheet: Sheet) -> dict[str, Gauge]:
    pool = sheet.force
    force = {"force": Gauge(pool.points, pool.maximum)} if pool and pool.maximum else {}
    hurt = len(sheet.injuries)
    return force | {"injuries": Gauge(hurt, max(hurt, MANY_INJURIES))}
