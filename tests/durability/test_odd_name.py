"""A campaign in which everything that people typed ends in one awkward name."""

import csv
import json
import re
from email.message import EmailMessage
from html.parser import HTMLParser
from io import StringIO

import pytest
from markdown_it import MarkdownIt

from tests.durability.known import known_ids
from tests.people import Person
from tests.sessions.archive.files import (
    as_lines,
    export,
    import_campaign,
    rows_in,
    unzipped,
    zipped,
)
from tests.sessions.ways_out import pages

pytestmark = pytest.mark.once

ODD = 'Кэн "Ёж" O\'Нил <b>金木 🎲'
MARK = "金木"
# A key or an id is one word of ASCII. These are not, and were not typed either.
NOT_TYPED = {"at", "created", "opened", "ended", "expression", "format", "action", "typed"}


def with_odd_name(value, field=""):
    if isinstance(value, dict):
        return {name: with_odd_name(part, name) for name, part in value.items()}
    if isinstance(value, list):
        return [with_odd_name(part, field) for part in value]
    typed = isinstance(value, str) and re.search(r"[A-ZА-я][a-zа-я]| [a-z]{3}", value)
    return f"{value} {ODD}" if typed and field not in NOT_TYPED else value


@pytest.fixture
def odd(played):
    """Its GM, a player, and its ids."""
    files = unzipped(export(played.gm, played.id))
    for name, content in files.items():
        if ".json" in name:
            rows = rows_in(content) if name.endswith("l") else [json.loads(content)]
            files[name] = as_lines(with_odd_name(rows))
    gm = played.stranger
    made = import_campaign(gm, zipped(files))
    guest = Person().post(f"invites/{made['invite_code']}/guests/", name=ODD)
    ids = known_ids(gm, made["id"])
    gm.patch("me/", name=ODD)
    gm.post("me/tokens/", name=ODD)
    gm.post(f"characters/{ids['character_id']}/give/", user=guest["id"])
    return gm, Person(guest["id"], guest["token"]), ids


class Read(HTMLParser):
    """Every piece of text as a browser takes it, in tags and between them."""

    def __init__(self, html):
        super().__init__()
        self.pieces = []
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attributes):
        for name, value in attributes:
            self.pieces.append(name)
            try:
                self.pieces += texts_in(json.loads(value or ""))
            except ValueError:
                self.pieces.append(value or "")

    def handle_data(self, data):
        self.pieces.append(data)


def texts_in(value):
    if isinstance(value, dict):
        return texts_in([*value, *value.values()])
    if isinstance(value, list):
        return [text for part in value for text in texts_in(part)]
    return [str(value)]


def times_whole(pieces, place):
    """Markup would cut the name in two, and a second escaping would change it."""
    assert [piece for piece in pieces if MARK in piece.replace(ODD, "")] == [], place
    return sum(piece.count(ODD) for piece in pieces)


@pytest.mark.slow
def test_it_stays_text_on_every_page(odd):
    gm, player, ids = odd
    at = f"campaigns/{ids['campaign_id']}/"
    every = {name: [value] for name, value in ids.items()}
    for name, path in [("character_id", "characters/"), ("session_id", "sessions/")]:
        every[name] = [each["id"] for each in gm.get(f"{at}{path}")["results"]]
    player.language = "ru"
    for person, shown in [(gm, every), (player, {name: [value] for name, value in ids.items()})]:
        # A stream sends the same HTML as `live=once`, wrapped in JSON. The inbox is JSON too.
        whole = (p for p in pages(person, shown, streams=False) if p[0] != "/inbox/")
        drawn = [path for path, html in whole if times_whole(Read(html).pieces, path)]
        assert len(drawn) > 20
    log = f"/{at}log/?session=all"
    paths = [f"{log}&before={before}" for before in (50, 100)] + [f"{log}&q={ODD}"]
    for path in [*paths, f"/characters/new/?campaign={ids['campaign_id']}"]:
        assert times_whole(Read(gm.page(path)).pieces, path)
    invitation = Person().send("GET", f"invites/{ids['code']}/")
    assert ODD in "".join(texts_in(invitation.json()))
    assert times_whole(Read(invitation.client.get(f"/join/{ids['code']}/").text).pieces, "join")


@pytest.mark.sweep
def test_it_stays_text_in_every_export_and_its_file_name(odd):
    gm, _player, ids = odd

    def cells(content):
        return texts_in(list(csv.reader(StringIO(content.decode("utf-8-sig"), newline=""))))

    def archived(content):
        return texts_in(
            [rows_in(file) for name, file in unzipped(content).items() if "jsonl" in name]
        )

    readers = {
        "characters/{character_id}/export/": lambda content: texts_in(json.loads(content)),
        "characters/{character_id}/events/csv/": cells,
        "campaigns/{campaign_id}/events/csv/": cells,
        "campaigns/{campaign_id}/export/": archived,
        "sessions/{session_id}/recap/markdown/": lambda content: (
            Read(MarkdownIt("commonmark").render(content.decode())).pieces
        ),
    }
    for path, read in readers.items():
        response = gm.send("GET", path.format(**ids))
        assert times_whole(read(response.getvalue()), path)
        headers = EmailMessage()
        headers["Content-Disposition"] = response["Content-Disposition"]
        # Windows allows no quotes or angle brackets in a file's name.
        assert re.search(r"Кэн _Ёж_ O'Нил _b_金木 🎲\.\w+$", headers.get_filename())
