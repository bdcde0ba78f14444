import re

import pytest
from django.utils import timezone

from rules.systems import SYSTEMS
from sessions.core.roles import Roster
from sessions.demo import demo_table, host_language
from sessions.game_sessions.recap import recap
from sessions.models import Campaign, Clock, Event, GameSession
from sessions.wiki.syntax import keys_in
from tests.people import Person

pytestmark = pytest.mark.once


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "ru_RU.UTF-8"}, "ru"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "ru_RU.UTF-8", "LC_ALL": "en_GB.UTF-8"}, "en"),
    ],
)
def test_the_hosts_language_is_read_as_other_programs_read_it(monkeypatch, variables, language):
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert host_language() == language


def test_a_russian_host_gets_russian_tables(db, monkeypatch):
    monkeypatch.setenv("LC_ALL", "ru_RU.UTF-8")
    gm, player = demo_table()
    names = [
        *(each.name for each in [*Campaign.objects.all(), *Clock.objects.all(), gm, player]),
        *(event.result["text"] for event in Event.objects.filter(action="log.scene")),
    ]
    assert len(names) == 3 * len(SYSTEMS) + 2
    labels = Event.objects.exclude(label="").values_list("label", flat=True)
    assert "На крышу" in labels
    assert [text for text in [*names, *labels] if re.search("[A-Za-z]", text)] == []


def test_each_table_has_played_a_whole_evening_last_week(db):
    gm, _player = demo_table()
    past = GameSession.objects.exclude(ended=None)
    assert len(past) == len(SYSTEMS)
    for session in past:
        assert (timezone.now() - session.ended).days == 6
        assert recap(session, Roster(session.campaign_id).viewer(gm.id)).minutes > 60


@pytest.mark.parametrize(
    "locale", ["ru_RU.UTF-8", pytest.param("en_GB.UTF-8", marks=pytest.mark.slow)]
)
def test_each_table_is_lived_in(db, monkeypatch, locale):
    monkeypatch.setenv("LC_ALL", locale)
    gm, player = map(Person.of, demo_table())
    for campaign in gm.get("campaigns/")["results"]:
        at = f"campaigns/{campaign['id']}/"
        assert campaign["next_session"]
        assert all(each["portrait"] for each in gm.get(f"{at}characters/")["results"])
        assert [len(person.get(f"{at}pages/")["results"]) for person in (gm, player)] == [3, 2]
        for page in gm.get(f"{at}pages/")["results"]:
            assert set(page["links"]) == keys_in(page["text"]), "A name is misspelt."
    waiting = [[item["kind"] for item in p.get("me/inbox/")["results"]] for p in (gm, player)]
    assert waiting == [["proposal"] * len(SYSTEMS), ["post"] * len(SYSTEMS)]
