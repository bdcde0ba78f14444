"""What a character with long lists costs. It runs beside a server's data, with no HTTP between."""

from time import process_time
from unittest.mock import patch

from endpoints.sql import run
from sessions.core.byte_cache import ByteCache
from sessions.live.templatetags import fragments
from sessions.models import Event, Mention, Revision
from tests.people import Table

QUALITIES, EDITS = 200, 20


def log_bytes():
    """Every column of the log's tables, as the database would give it in text."""
    size = 0
    for model in (Event, Mention, Revision):
        columns = ", ".join(f'CAST("{f.column}" AS text)' for f in model._meta.concrete_fields)
        rows = run(f"SELECT {columns} FROM {model._meta.db_table}")
        size += sum(len(cell.encode()) for row in rows for cell in row if cell)
    return size


def drawing(browser, path):
    """The page's bytes, and the fewest seconds of CPU that it takes with no fragment cached."""
    times = []
    for _round in range(3):
        with patch.object(fragments, "_fragments", ByteCache(fragments.ROOM)):
            start = process_time()
            page = browser.get(path)
            times.append(process_time() - start)
        assert page.status_code == 200
    return len(page.content), min(times)


def _cost(table, hero, steps):
    before = log_bytes()
    for action, asked in steps:
        table.player.act(hero, f"ghouls.{action}", **asked)
    at, browser = f"/campaigns/{table.id}", table.gm.browser()
    pages = {"sheet": f"/characters/{hero}/", "dashboard": f"{at}/dashboard/", "log": f"{at}/log/"}
    drawn = {name: drawing(browser, path) for name, path in pages.items()}
    return {"log": log_bytes() - before, "pages": drawn}


def adding(gear):
    table = Table(suffix=f"-adding-{gear}")
    steps = [("add_gear", {"name": f"Верёвка {number}"}) for number in range(gear)]
    return _cost(table, table.character(table.player), steps)


def editing(gear):
    def piece(number):
        own = [{"id": f"q{number}-{each}", "name": "Острый"} for each in range(QUALITIES)]
        return {"name": f"Нож {number}", "qualities": own}

    table = Table(suffix=f"-editing-{gear}")
    hero = table.character(table.player, gear=[piece(number) for number in range(gear)])
    steps = [("edit_quality", {"quality": f"q0-{n}", "name": "Тупой"}) for n in range(EDITS)]
    return _cost(table, hero, steps)


def hoards(added, edited):
    return [[adding(gear) for gear in added], [editing(gear) for gear in edited]]
