import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from django.db import connections

from accounts.models import User
from sessions.archive.exporter import Exporter
from sessions.archive.importer import read_archive
from sessions.core.access import find_campaign
from tests.people import Table
from tests.sessions.archive.files import edited, export, import_campaign, rows_in, unzipped

pytestmark = pytest.mark.once


def peak_of(work, *arguments):
    tracemalloc.start()
    try:
        return work(*arguments), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.slow
def test_a_longer_log_takes_no_more_memory(table):
    table.gm.post(f"campaigns/{table.id}/notes/", text="word " * 1000)
    archive, gm = export(table.gm, table.id), User.objects.get(id=table.gm.id)

    def peaks(length):
        def lengthen(rows):
            rows += [rows[-1] | {"seq": 100 + number} for number in range(length)]

        file = BytesIO(edited(archive, "events.jsonl", lengthen))
        campaign, importing = peak_of(lambda: read_archive(file).store(gm))
        packed = BytesIO()
        _none, exporting = peak_of(Exporter(*find_campaign(gm, campaign.id)).write, packed)
        assert len(rows_in(unzipped(packed.getvalue())["events.jsonl"])) > length
        return importing, exporting

    peaks(1)  # Templates are loaded once.
    for short, long in zip(peaks(600), peaks(2400), strict=True):
        assert long < 1.5 * short


def test_play_goes_on_during_an_export_and_stays_out_of_it(transactional_db, monkeypatch):
    table = Table()

    def play():
        table.gm.post(f"campaigns/{table.id}/npcs/", name="Latecomer")
        connections.close_all()

    def write_after_play(exporter, file, write=Exporter.write):
        with ThreadPoolExecutor() as elsewhere:
            elsewhere.submit(play).result()
        write(exporter, file)

    monkeypatch.setattr(Exporter, "write", write_after_play)
    archive = export(table.gm, table.id)
    assert table.gm.events(table.id)[-1]["character_names"] == ["Latecomer"]
    assert b"Latecomer" not in b"".join(unzipped(archive).values())
    import_campaign(table.gm, archive)
