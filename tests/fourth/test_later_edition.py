"""A game of Coins is played. Then its fields are renamed, and a feature with a section is added."""

import re
import shutil

import httpx
import pytest

from tests.people import Table
from tests.server import ROOT, Server, own_database
from tests.sessions.archive.files import (
    download,
    export,
    import_campaign,
    import_character,
    unzipped,
    zipped,
)

pytestmark = pytest.mark.once

SETTINGS = """
from pathlib import Path
from tests.server_settings import *
from coins import COINS
from rules.systems import enlist

FEATURES += {features}
INSTALLED_APPS += {features}
enlist(COINS)
TEMPLATES[0]["DIRS"].append(Path(__file__).parent / "templates")
"""
UPGRADE = """
from dataclasses import replace
from rules.upgrades import Upgrade, renamed

luck, heads = renamed(luck="fortune"), renamed(heads="needed")
step = Upgrade(sheet=luck, gauges=luck, request=heads, results={"flip": heads})
COINS = replace(COINS, upgrades=[step])
"""


def renaming(text):
    return re.sub(r"\bheads\b", "needed", re.sub(r"\bluck\b", "fortune", text))


def edition(data, folder, *, later, **database):
    """A server that plays this edition."""
    shutil.copytree(ROOT / "tests/fourth/templates", folder / "templates")
    code = (ROOT / "tests/fourth/coins.py").read_text()
    (folder / "coins.py").write_text(renaming(code) + UPGRADE if later else code)
    for template in folder.rglob("*.html") if later else []:
        template.write_text(renaming(template.read_text()))
    features = ["tests.toy.rumours"] if later else []
    (folder / "edition.py").write_text(SETTINGS.format(features=features))
    variables = {"DJANGO_SETTINGS_MODULE": "edition", "PYTHONPATH": str(folder)}
    return Server(data, forked=False, **variables | database)


def goes_on(gm, campaign):
    """The old log reads in the new names, draws, recaps and is undone."""
    [penny] = gm.get(f"campaigns/{campaign}/characters/")["results"]
    assert penny["sheet"] == {"fortune": 3}
    events = {event["action"]: event for event in gm.events(campaign)}
    flip = events["coins.flip"]
    assert flip["result"] == {"outcome": "success", "needed": 2}
    assert [(c["field"], c["before"], c["after"]) for c in flip["changes"]] == [("fortune", 4, 3)]
    assert "3 needed" in gm.get(f"events/{events['request.made']['id']}/text/")["text"]
    [track] = gm.get(f"sessions/{penny['session']}/recap/")["characters"][0]["tracks"]
    assert (track["name"], track["start"], track["end"]) == ("fortune", 4, 3)

    asked = {"request": events["request.made"]["id"], "faces": [2, 2, 2]}
    answer = gm.act(penny["id"], "coins.flip", **asked)
    assert answer["event"]["result"] == {"outcome": "success", "needed": 3}
    assert gm.undo(flip, 409)["event"] == answer["event"]["id"]
    gm.undo(answer)
    assert gm.undo(flip)["character"]["sheet"] == {"fortune": 4}


@pytest.mark.server
@pytest.mark.slow
def test_the_first_editions_database_and_files_open_in_the_later_one(tmp_path):
    data = tmp_path / "data"
    with own_database() as database:
        with edition(data, tmp_path / "first", later=False, **database) as server:
            table = Table("coins", server.origin)
            gm, penny = table.gm, table.character(table.player, "Penny", luck=4)
            table.open_session(penny)
            table.player.act(penny, "coins.flip", heads=2, faces=[2, 2, 1, 1])
            gm.post(table.path("requests/"), input={"heads": 3})
            archive, file = export(gm, table.id), download(gm, f"characters/{penny}/export/")

        with edition(data, tmp_path / "later", later=True, **database) as server:
            gm.http.base_url = httpx.URL(server.origin)
            gm.post(table.path("rumours/"), text="The coins are loaded")
            newer = unzipped(export(gm, table.id))
            assert newer.keys() - unzipped(archive).keys() == {"rumours.jsonl"}

            goes_on(gm, import_campaign(gm, archive)["id"])
            goes_on(gm, import_campaign(gm, zipped(newer))["id"])
            goes_on(gm, table.id)
            assert import_character(gm, file)["sheet"] == {"fortune": 3}
            # An archive of the later version must have the section.
            del newer["rumours.jsonl"]
            assert import_campaign(gm, zipped(newer), 400)["code"] == "missing_file"
        assert "Traceback" not in server.output
