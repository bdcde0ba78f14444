"""Filling a server's database. This runs in a process of its own, with that server's variables."""

import json
import sys
from itertools import cycle, islice

import django

django.setup()

from django.conf import settings  # noqa: E402
from django.db import connection  # noqa: E402
from django.test import Client  # noqa: E402

from accounts.models import Token  # noqa: E402
from endpoints.writes import writing  # noqa: E402
from rules.systems import SYSTEMS  # noqa: E402
from rules.values import new_id  # noqa: E402
from sessions.demo import _do as do  # noqa: E402
from sessions.game_sessions.operations import end_session, open_session  # noqa: E402
from sessions.gm_notes.operations import write_session_note  # noqa: E402
from sessions.models import Event, Journal, Mention  # noqa: E402
from sessions.rolls.actions import TAKING  # noqa: E402
from sessions.story.posts import add_note  # noqa: E402
from sessions.wiki.operations import create_page  # noqa: E402
from tests.bench.bare.view import create_tables  # noqa: E402
from tests.bench.hoarding import hoards  # noqa: E402
from tests.factories import (  # noqa: E402
    CampaignFactory,
    CharacterFactory,
    GuestFactory,
    MemberFactory,
    UserFactory,
)
from tests.people import Person  # noqa: E402
from tests.sessions.live.watching import watching  # noqa: E402
from tests.sessions.test_query_counts import dashboard_queries, everyday_roll  # noqa: E402

PLAYERS = 5
# Enough to fill the log on a sheet and on the dashboard.
FULL_LOG = 20


class Party:
    """A GM and some players, each with a character, in a running session."""

    def __init__(self, system, players=PLAYERS):
        self.system, (self.answers, self.check) = system, everyday_roll(system)
        # Hashing a password takes longer than all the rest, so nobody has one.
        self.gm = UserFactory(name="GM", username=new_id(), password=None)
        self.campaign = CampaignFactory(system=system.key, gm__user=self.gm)
        self.players = dict(self._seat(number) for number in range(1, players + 1))
        self.open_session()

    def _seat(self, number):
        player = GuestFactory(name=f"Player {number}")
        MemberFactory(campaign=self.campaign, user=player)
        new = {"name": f"Hero {number}", "campaign": self.campaign, "owner": player}
        return CharacterFactory(**new | self.answers).id, player

    def open_session(self):
        opening = {"title": "Evening", "characters": list(self.players)}
        self.session = do(self.gm, open_session, opening, campaign_id=self.campaign.id).id

    def play(self, rolls):
        taking = TAKING[self.system.key_of(self.system.check)]
        turns = islice(cycle(self.players.items()), rolls)
        return [do(who, taking, self.check, character_id=id).event.id for id, who in turns]

    def play_until(self, last_seq):
        """Play a hundred rolls, and then store copies of them, which is far quicker."""
        played = list(Event.objects.filter(id__in=self.play(100)).order_by("seq").values())
        journal = Journal.objects.get(id=self.campaign.id)
        copies = (
            Event(**fields | {"id": new_id(), "seq": seq})
            for seq, fields in zip(range(journal.last_seq + 1, last_seq + 1), cycle(played))
        )
        while batch := list(islice(copies, 2000)):
            Event.objects.bulk_create(batch)
            Mention.objects.bulk_create(
                Mention(event=event, journal_id=journal.id, character_id=role["id"], seq=event.seq)
                for event in batch
                for role in event.cast
            )
            journal.last_seq = batch[-1].seq
        journal.save()

    def described(self, cookies):
        return {
            "id": self.campaign.id,
            "system": self.system.key,
            "action": self.system.key_of(self.system.check),
            "check": self.check,
            "session": self.session,
            "gm": _keys(self.gm, cookies),
            "players": {id: _keys(player, cookies) for id, player in self.players.items()},
        }


def _keys(user, cookie):
    keys = {"token": Token(user=user, name="bench").issue()}
    if cookie:
        client = Client()
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        keys["cookie"] = [settings.SESSION_COOKIE_NAME, client.session.session_key]
    return keys


def tables(count=None, pages=False, players=PLAYERS):
    """One for each system, or so many of the systems in turn. With `pages`, mid-evening."""
    with writing():
        parties = [
            Party(s, players) for s in islice(cycle(SYSTEMS.values()), count or len(SYSTEMS))
        ]
        for party in parties if pages else []:
            party.play(FULL_LOG)
        return [party.described(pages) for party in parties]


def long_campaign(events):
    """Half of the events are in a session that has ended, and half in the running one."""
    with writing():
        party = Party(next(iter(SYSTEMS.values())))
        do(party.gm, add_note, {"text": "A raven lands"}, campaign_id=party.campaign.id)
        party.play_until(events // 2)
        do(party.gm, end_session, {}, session_id=party.session)
        party.open_session()
        party.play_until(events - FULL_LOG)
        party.play(FULL_LOG)
        assert Event.objects.filter(journal_id=party.campaign.id).count() == events
        return [party.described(cookies=True)]


def library(pages):
    """Each has 3,000 characters, three links and a secret. Every other one is for the table."""
    with writing():
        party, made = Party(next(iter(SYSTEMS.values()))), []
        for number in range(pages):
            links = " ".join(f"[[Страница {(number + step) % pages}]]" for step in (1, 2, 3))
            text = f"{'Дождь стучит по крышам. ' * 125}{links}{' Ворон' * (number == 0)}"
            new = {"title": f"Страница {number}", "text": text, "gm_text": f"Тайна {number}"}
            new["readers"] = "gm" if number % 2 else "table"
            made.append(do(party.gm, create_page, new, campaign_id=party.campaign.id).id)
        return {"table": party.described(cookies=True), "page": made[0]}


def drawn_for_others(saves):
    """How many templates five open sheets draw: for a GM's note, and for a roll."""
    party = Party(next(iter(SYSTEMS.values())))
    with watching() as pages:
        for character, player in party.players.items():
            pages.open(Person(player.id), f"/characters/{character}/")
        unseen = 0
        for number in range(saves):
            do(party.gm, write_session_note, {"text": f"Clue {number}"}, session_id=party.session)
            unseen += len(pages.serve())
        party.play(1)
        return unseen, len(pages.serve())


def query_counts(sizes):
    counts = {}
    for key, system in SYSTEMS.items():
        counts[key] = [dashboard_queries(system, size) for size in sizes]
    return counts


if __name__ == "__main__":
    jobs = {
        job.__name__: job
        for job in (
            tables,
            long_campaign,
            library,
            drawn_for_others,
            query_counts,
            hoards,
            create_tables,
        )
    }
    print(json.dumps(jobs[sys.argv[1]](**json.loads(sys.argv[2]))))
    if connection.vendor == "postgresql":
        # Autovacuum would have done this by the time that a real database grew so large.
        connection.cursor().execute("ANALYZE")
