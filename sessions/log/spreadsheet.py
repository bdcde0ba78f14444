"""The log as CSV, made for a double click in Excel."""

import csv
import re
from collections.abc import Iterator
from io import TextIOWrapper
from itertools import zip_longest
from typing import IO

from django.utils.formats import get_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from sessions.core.event_text import what_happened
from sessions.core.log import BATCH, Log
from sessions.core.models import GameSession
from sessions.core.roles import Viewer
from sessions.core.shown import ShownEvent

# Excel's limit, in UTF-16 units, less room for an apostrophe.
MAX_CELL = 32_766

# A spreadsheet runs a cell that starts with one of these signs.
_FORMULA = re.compile(r"[\s\"]*[-=+@－＝＋＠]")
# One that splits at another delimiter than ours starts a cell after any comma or semicolon, quoted
# or not. Such a cell can do harm only by calling a function or a program, so prose is left alone.
_INNER_FORMULA = re.compile(r"[,;\t](?=\"*[-+@－＋＠]|[ \"]*[=＝])")
_CALL = re.compile(r"(?<=[^\W\d])\(|\|")


def usual_delimiter() -> str:
    """Where a comma marks fractions, Excel expects semicolons."""
    return ";" if get_format("DECIMAL_SEPARATOR") == "," else ","


def write_log(file: IO[bytes], log: Log, viewer: Viewer, delimiter: str) -> None:
    titles = dict(GameSession.objects.filter(campaign_id=log.journal_id).values_list("id", "title"))
    # Without the byte-order mark, Excel reads the file in the computer's own code page.
    text = TextIOWrapper(file, encoding="utf-8-sig", newline="")
    table = csv.writer(text, delimiter=delimiter)
    table.writerow(_headings())
    cursor, more = None, True
    while more:
        events, more = log.read(viewer, BATCH, cursor, forward=True)
        for event in events:
            cells = _without_calls(_row(event, titles.get(event.session or "", "")))
            # What does not fit in a cell goes on below it, under the same number.
            for _number, *pieces in zip_longest(*map(_pieces, cells), fillvalue=""):
                table.writerow([event.seq, *pieces])
            cursor = event.seq
    text.detach()


def _headings() -> list[str]:
    return [
        pgettext("column", "No."),
        pgettext("column", "Time (UTC)"),
        pgettext("column", "Session"),
        pgettext("column", "Who"),
        pgettext("column", "Characters"),
        pgettext("column", "What happened"),
        pgettext("column", "Label"),
        pgettext("column", "Dice"),
        pgettext("column", "Marks"),
        pgettext("column", "Action"),
    ]


def _row(event: ShownEvent, session: str) -> list[str]:
    marks = [
        event.hand_rolled and _("real dice"),
        event.visibility == "private" and pgettext("mark", "private"),
        event.visibility == "blind" and pgettext("mark", "blind"),
        event.revealed and pgettext("mark", "revealed"),
        event.hidden and pgettext("mark", "hidden"),
        event.undone and pgettext("mark", "undone"),
    ]
    return [
        str(event.seq),
        f"{event.at:%Y-%m-%d %H:%M:%S}",
        session,
        event.actor_name,
        ", ".join(event.character_names),
        what_happened(event),
        event.label,
        " ".join(f"d{die.sides}:{die.face}" for die in event.dice or []),
        ", ".join(mark for mark in marks if mark),
        event.action,
    ]


def _without_calls(row: list[str]) -> list[str]:
    """A cell that was wrongly split off runs to the end of the row, so any later call counts."""
    cells, call_follows = [], False
    for cell in reversed(row):
        last_call = max((call.end() for call in _CALL.finditer(cell)), default=0)
        end = len(cell) if call_follows else last_call
        cells.append(_INNER_FORMULA.sub(r"\g<0>'", cell[:end]) + cell[end:])
        call_follows = call_follows or last_call > 0
    return cells[::-1]


def _pieces(cell: str) -> Iterator[str]:
    while cell:
        # Decoding drops the half of an emoji that the cut may leave.
        piece = cell.encode("utf-16-le")[: 2 * MAX_CELL].decode("utf-16-le", "ignore")
        yield f"'{piece}" if _FORMULA.match(piece) else piece
        cell = cell[len(piece) :]
