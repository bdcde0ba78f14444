"""A backup with rows in every table comes back equal, from either database into either."""

import re
import shutil
from contextlib import contextmanager

import psycopg
import pytest
from django.apps import apps

from tests.config.commands import refusal
from tests.config.test_backups import rows, run
from tests.conftest import need
from tests.postgres import Postgres, find_postgres
from tests.released.releases import RELEASES

# They start a Postgres of their own, so once is enough.
pytestmark = pytest.mark.slow
DATABASES = ["sqlite", "postgres"]
# Django's and its throttle's, which Shirma never writes to.
UNUSED = {"auth_group", "auth_group_permissions", "axes_accesslog", "axes_accessfailurelog"}
UNUSED |= {"axes_accessattemptexpiration"}


@pytest.fixture(scope="module")
def cluster():
    need(find_postgres(), "No Postgres. Install it (`apt install postgresql`).")
    with Postgres(fsync="off") as running:
        yield running


def empty(cluster, kind):
    return {"DATABASE_URL": cluster.new_database()} if kind == "postgres" else {}


def tables(file):
    return {name: sorted(found, key=lambda row: str(row[0])) for name, found in rows(file).items()}


@pytest.fixture(scope="module")
def hosts(cluster, tmp_path_factory):
    return {kind: (tmp_path_factory.mktemp(kind), empty(cluster, kind)) for kind in DATABASES}


@pytest.fixture(scope="module")
def backups(hosts):
    """Of the well-played campaigns of a release, made today on each database."""
    made = {}
    for kind, (data, database) in hosts.items():
        run(data, "restore", made.get("sqlite", RELEASES[-1].folder / "backup.zip"), **database)
        if kind == "sqlite":
            run(data, "shell", "-c", LATER_ROWS)
        run(data, "backup", data / "backup.zip", **database)
        made[kind] = data / "backup.zip"
    return made


@pytest.fixture
def occupied(hosts, backups, cluster, tmp_path):
    """Copies those campaigns' host of one kind into `tmp_path`, and gives its database."""

    def copy(kind):
        data, database = hosts[kind]
        shutil.copytree(data, tmp_path, dirs_exist_ok=True)
        return database and {"DATABASE_URL": cluster.new_database(database["DATABASE_URL"])}

    return copy


# What that backup lacks. Add a row here for each new model.
LATER_ROWS = """
from accounts.passwords import whose
whose("127.0.0.1", "nobody", "a wrong password")
from accounts.models import User
User.objects.earliest("id").notices.create(kind="removed", campaign_name="Night")
from sessions.models import GameSession
from sessions.versions.keeping import keep_summary
session = GameSession.objects.exclude(summary="").earliest("id")
keep_summary(session, "", User.objects.earliest("id"))
from sessions.covers.operations import store
store(session.campaign_id, pitch="Ночь", picture="tag", image=b"\\x00\\xff")
from sessions.models import Seat
seat = Seat.objects.exclude(campaign=None).earliest("pk")
from characters.models import Experience
Experience.objects.create(character_id=seat.pk, amount=3, reason="За ночь")
from sessions.experience.models import Proposal
Proposal.objects.create(campaign=seat.campaign, character_id=seat.pk, input={}, differences=[])
from sessions.plans.models import CalendarFeed
seat.campaign.plans.create(at=session.opened).sign_ups.create(character_id=seat.pk)
CalendarFeed(user=seat.character.owner).issue()
from sessions.chat.models import Answered, Destination
Answered.objects.create(destination=Destination.objects.earliest("id"), seq=1)
from sessions.bot import models as bot
link = bot.Link.objects.create(user=seat.character.owner, playing={seat.campaign_id: seat.pk})
bot.LinkCode(user=link.user, campaign=seat.campaign).issue()
bot.Bot.objects.create(id="bot").chats.create(chat="-1", title="Ночь")
bot.SetUp.objects.create(campaign=seat.campaign, until=session.opened)
bot.Update.objects.bulk_create([bot.Update(number="1"), bot.Update(number="2", heard={"id": "2"})])
bot.Message.objects.create(link=link, text="Ночь")
bot.Button.objects.create(link=link, campaign=seat.campaign, order={"text": "/me"})
seat.campaign.spectator_links.create(tracks=True)
from sessions.models import Event
from sessions.story.models import Awaited, Place
member = seat.campaign.members.earliest("id")
Awaited.objects.create(member=member, post=Event.objects.earliest("id"))
Place.objects.create(member=member, seq=3)
page = seat.campaign.pages.create(title="Кафе", by_gm=True, edited=session.opened)
page.chosen.add(member)
page.links.create(key="князь", secret=False)
page.pictures.create(name="map", width=1, height=1, size=2, image=b"\\x00\\xff")
page.pins.create(session=session)
page.showings.create(member=member)
"""


def test_every_model_has_a_row_in_it(backups):
    filled = {name for name, found in rows(backups["sqlite"]).items() if found}
    stored = {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
    assert {table for table in stored if f"tables/{table}.jsonl" not in filled} == UNUSED


def test_it_restores_equal_from_sqlite_into_postgres(backups):
    assert tables(backups["postgres"]) == tables(backups["sqlite"])


@pytest.mark.parametrize(
    ("made_on", "into"), [("sqlite", "sqlite"), ("postgres", "sqlite"), ("postgres", "postgres")]
)
def test_it_restores_equal(backups, cluster, tmp_path, made_on, into):
    database = empty(cluster, into)
    run(tmp_path, "restore", backups[made_on], **database)
    run(tmp_path, "backup", tmp_path / "again.zip", **database)
    assert tables(tmp_path / "again.zip") == tables(backups["sqlite"])


@contextmanager
def sql(database):
    with psycopg.connect(database["DATABASE_URL"], autocommit=True) as connection:
        yield connection.execute


def test_tables_that_are_not_ours_are_neither_counted_nor_touched(backups, cluster, tmp_path):
    database, file = empty(cluster, "postgres"), backups["sqlite"]
    with sql(database) as execute:
        execute("CREATE TABLE play_lists AS SELECT 'theirs' AS song")
        run(tmp_path, "restore", file, **database)
        run(tmp_path, "restore", file, "--overwrite", **database)
        execute("CREATE VIEW titles AS SELECT name FROM play_campaign")
        assert "view titles depends" in refusal(
            tmp_path, "restore", file, "--overwrite", **database
        )
        assert execute("SELECT * FROM play_lists").fetchall() == [("theirs",)]
        assert execute("SELECT * FROM titles").fetchall()


def test_postgres_is_not_overwritten_without_a_safety_copy(backups, occupied, tmp_path):
    database, file = occupied("postgres"), backups["sqlite"]
    with sql(database) as execute:
        execute("UPDATE play_campaign SET name = 'Later'")
        execute("INSERT INTO django_migrations VALUES (DEFAULT, 'play', '9999_future', now())")
        said = refusal(tmp_path, "restore", file, "--overwrite", **database)
        assert "newer Shirma" in said
        assert "empty database" in said
        assert execute("SELECT DISTINCT name FROM play_campaign").fetchall() == [("Later",)]


@pytest.mark.parametrize("kind", DATABASES)
def test_the_safety_copy_restores(backups, occupied, tmp_path, kind):
    database, other = occupied(kind), RELEASES[-1].folder / "backup.zip"
    kept = re.search(r"kept in (\S+)", run(tmp_path, "restore", other, "--overwrite", **database))[
        1
    ]
    run(tmp_path, "restore", kept, "--overwrite", **database)
    run(tmp_path, "backup", tmp_path / "again.zip", **database)
    assert tables(tmp_path / "again.zip") == tables(backups["sqlite"])


def test_a_safety_copy_that_is_a_bare_sqlite_file_restores(cluster, tmp_path):
    release, data = RELEASES[-1], tmp_path / "data"
    (kept := tmp_path / "before-restore.sqlite3").write_bytes(release.read("shirma.sqlite3.xz"))
    assert "without DATABASE_URL" in refusal(data, "restore", kept, **empty(cluster, "postgres"))
    run(data, "restore", kept)
    run(data, "backup", tmp_path / "again.zip")
    again, released = tables(tmp_path / "again.zip"), tables(release.folder / "backup.zip")
    assert again["tables/play_clock.jsonl"] == released["tables/play_clock.jsonl"] != []
    assert kept.read_bytes() == release.read("shirma.sqlite3.xz")


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "WIN1251"])
def test_a_postgres_database_that_is_not_utf8_is_refused(backups, cluster, tmp_path, encoding):
    name = encoding.lower()
    with sql({"DATABASE_URL": cluster.url}) as execute:
        execute(f"CREATE DATABASE {name} ENCODING '{encoding}' TEMPLATE template0")
    url = f"{cluster.url.rpartition('/')[0]}/{name}"
    for command in (["serve", "--port", "0"], ["restore", backups["sqlite"]]):
        said = refusal(tmp_path, *command, DATABASE_URL=url)
        assert encoding in said
        assert "UTF8" in said
