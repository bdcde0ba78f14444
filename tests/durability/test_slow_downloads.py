"""Exports that are fetched over a poor connection."""

import os
from contextlib import ExitStack
from http.client import HTTPResponse
from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image

from tests.characters.pictures import encoded
from tests.durability.poor_lines import ask_slowly

pytestmark = pytest.mark.once

MORE_THAN_THREADS = 10
PORTRAITS = 24


def stalled(port, person, path):
    """A download whose headers have come, and whose body nobody reads yet."""
    with ask_slowly(port, person, path, 64 * 1024) as line:
        response = HTTPResponse(line)
    response.begin()
    return response


@pytest.mark.slow
def test_play_goes_on_while_more_downloads_stall_than_there_are_threads(server, live_table):
    table = live_table()
    noise = encoded(Image.frombytes("RGB", (768, 768), os.urandom(768 * 768 * 3)), "PNG")
    for number in range(PORTRAITS):
        moth = table.character(table.player, f"Moth {number}")
        table.player.call("PUT", f"characters/{moth}/portrait/", noise)

    with ExitStack() as held:
        downloads = [
            held.enter_context(stalled(server.port, table.gm, table.path("export/")))
            for _phone in range(MORE_THAN_THREADS)
        ]
        assert table.gm.post(table.path("rolls/"), expression="2d6")["event"]["dice"]
        for download in downloads:
            # Less than this would fit in the buffers on the way, and hold nothing up.
            assert download.length > 8 * 1024 * 1024
            with ZipFile(BytesIO(download.read())) as archive:
                assert archive.testzip() is None
                assert sum(name.endswith(".webp") for name in archive.namelist()) == PORTRAITS
