import sqlite3
from contextlib import closing

import pytest

from tests.config.commands import shirma
from tests.released.releases import FOLDER, Release


@pytest.mark.slow
def test_the_first_releases_events_learn_their_system_and_its_format(tmp_path):
    """As if one system had been added by the host, and had come to its third format."""
    file = tmp_path / "shirma.sqlite3"
    file.write_bytes(Release(FOLDER / "a58a253").read("shirma.sqlite3.xz"))
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("UPDATE characters_character SET format = 3 WHERE system = 'two_d6'")
        planned = database.execute("SELECT id, planned, planned_title FROM play_campaign")
        planned = {row for row in planned if row[1]}
    done = shirma(tmp_path, "migrate")
    assert done.returncode == 0, done.stderr
    with closing(sqlite3.connect(file)) as database:
        stamps = database.execute(
            "SELECT DISTINCT c.id IS NULL, coalesce(c.system, lone.system), e.system, system_format"
            " FROM play_event e LEFT JOIN play_campaign c ON c.id = journal_id"
            " LEFT JOIN characters_character lone ON lone.id = journal_id"
        )
        assert set(stamps) == {
            (lone, system, system, format)
            for lone in (0, 1)
            for system, format in {"ghouls": 1, "two_d6": 3, "wod": 1}.items()
        }
        behind = "SELECT count(*) FROM play_member JOIN play_journal j ON j.id = campaign_id"
        assert database.execute(f"{behind} WHERE read < last_seq").fetchone() == (0,)
        plans = database.execute("SELECT campaign_id, at, title FROM plans_plan WHERE standing")
        assert set(plans) == planned != set()
