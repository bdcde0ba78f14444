"""Whatever is done to a row, the import refuses it or every page still opens."""

import copy
import itertools
import json

import pytest
from pydantic import ValidationError

from rules.refusals import Refusal
from sessions.archive.events import EventReader
from sessions.archive.rows import EventRow
from tests.sessions.archive.files import (
    as_lines,
    export,
    import_campaign,
    rows_in,
    unzipped,
    zipped,
)
from tests.sessions.archive.played import all_events, open_every_page

pytestmark = pytest.mark.slow

GONE = object()
ODD = [GONE, None, "odd", -7, 0, 10**30, [], ["odd"], {"odd": 1}, True, "log.scene"]
# Every spoiling would take minutes. These have no factor in common with len(ODD).
EVENT_STRIDE, ROW_STRIDE = 29, 13


def places(value, at=()):
    inside = value.items() if isinstance(value, dict) else enumerate(value[:2])
    for key, part in inside:
        yield (*at, key)
        if isinstance(part, dict | list) and len(at) < 4:
            yield from places(part, (*at, key))


def spoiled(row, place, odd):
    row = holder = copy.deepcopy(row)
    for key in place[:-1]:
        holder = holder[key]
    if odd is GONE:
        del holder[place[-1]]
    else:
        holder[place[-1]] = odd
    return row


def spoilings(rows, stride):
    every = ((row, place, odd) for row in rows for place in places(row) for odd in ODD)
    return itertools.starmap(spoiled, itertools.islice(every, 0, None, stride))


def well_formed(row):
    try:
        return EventRow.model_validate(row)
    except ValidationError:
        return None


def test_no_event_that_is_let_in_breaks_a_page_or_an_undo(played, monkeypatch):
    files = unzipped(export(played.gm, played.id))
    events = rows_in(files["events.jsonl"])
    kinds = {row["action"]: row | {"prompts": []} for row in events}.values()
    seqs = itertools.count(events[-1]["seq"] + 1)
    odd = [row | {"seq": next(seqs)} for row in spoilings(kinds, EVENT_STRIDE) if well_formed(row)]

    def read_or_pass_over(reader, row, read=EventReader.read):
        try:
            return read(reader, row)
        except (Refusal, ValidationError):
            return []

    # One archive then tries them all.
    monkeypatch.setattr(EventReader, "read", read_or_pass_over)
    gm = played.stranger
    made = import_campaign(gm, zipped(files | {"events.jsonl": as_lines(events + odd)}))
    let_in = all_events(gm, made["id"])[len(events) :]
    assert 0 < len(let_in) < len(odd)
    played.player.post(f"invites/{made['invite_code']}/accept/")
    for person in (gm, played.player):
        open_every_page(person, made["id"])
    for event in reversed(let_in):
        if event["may_undo"]:
            assert gm.send("POST", f"events/{event['id']}/undo/").status_code in (201, 403, 409)
    open_every_page(gm, made["id"])


# Postgres refuses more of what is odd than SQLite does.
@pytest.mark.either
@pytest.mark.parametrize(
    "name",
    ["campaign.json", "sessions", "characters", "attendance", "clocks", "turn_orders", "gm_notes"],
)
def test_no_other_row_does(one_played, name):
    files, gm = unzipped(export(one_played.gm, one_played.id)), one_played.stranger
    name = name if "." in name else f"{name}.jsonl"
    first, *rest = rows_in(files[name]) if name.endswith("l") else [json.loads(files[name])]
    statuses = set()
    for row in spoilings([first], ROW_STRIDE):
        answer = gm.send(
            "POST", "campaigns/import/", zipped(files | {name: as_lines([row, *rest])})
        )
        statuses.add(answer.status_code)
        if answer.status_code == 201:
            open_every_page(gm, answer.json()["id"])
    assert {400} <= statuses <= {201, 400}
