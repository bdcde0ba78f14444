import re
import socket
import stat
from types import SimpleNamespace
from zipfile import ZipFile

import httpx
import pytest

from config.server import network
from tests.config.commands import refusal, shirma
from tests.people import PASSWORD, Person
from tests.server import Server, empty_database, own_database

pytestmark = [pytest.mark.once, pytest.mark.slow]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A true first run, with the product's own settings."""
    data = tmp_path_factory.mktemp("first-run") / "data"
    with empty_database() as database, Server(data, cold=True, forked=False, **database) as running:
        yield running
    assert "Traceback" not in running.output, running.output


def test_the_first_run_makes_a_private_folder_and_a_strict_site(server):
    assert stat.S_IMODE(server.data.stat().st_mode) == 0o700
    assert stat.S_IMODE((server.data / "secret_key").stat().st_mode) == 0o600
    with httpx.Client(base_url=server.origin, trust_env=False) as http:
        page = http.get("/", headers={"Accept-Language": "ru"})
        assert "Ширма" in page.text
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
        assert "unsafe" not in page.headers["Content-Security-Policy"]
        assert "Strict-Transport-Security" not in page.headers
        style = http.get(re.search(r"/static/css/base\.\w+\.css", page.text)[0])
        assert "immutable" in style.headers["Cache-Control"]
        missing = http.get("/nothing/")
        assert (missing.status_code, "DEBUG" in missing.text) == (404, False)


def test_a_password_is_kept_as_a_costly_hash_and_logs_in(server, tmp_path):
    ann = Person.signed_up("ann", server.origin)
    ann.post("tokens/", 201, username="ann", password=PASSWORD)
    ann.post("tokens/", 401, username="ann", password=PASSWORD.upper())
    shirma(server.data, "backup", tmp_path / "shirma.zip", **server.env).check_returncode()
    with ZipFile(tmp_path / "shirma.zip") as backup:
        users = backup.read("tables/accounts_user.jsonl").decode()
    assert int(re.search(r'"pbkdf2_sha256\$(\d+)\$', users)[1]) >= 600_000


def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        assert f"port {port} is busy" in refusal(tmp_path, "serve", "--port", port)


def test_an_unreachable_database_gets_one_line_without_its_password(tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgres://ann:hunter2@127.0.0.1:{deaf.getsockname()[1]}/shirma"
        said = refusal(tmp_path, "serve", "--port", 0, forked=False, DATABASE_URL=url)
    assert "the database cannot be reached" in said
    assert "hunter2" not in said


def test_a_damaged_database_gets_one_line(tmp_path):
    (tmp_path / "shirma.sqlite3").write_text("not a database " * 100)
    assert "not a database" in refusal(tmp_path, "serve", "--port", 0)


@pytest.mark.parametrize(
    ("flags", "variables", "says"),
    [
        (["--workers", "2"], {}, "several workers need Postgres"),
        (["--port", "70000"], {}, "--port must be"),
        (["--address", "http://a b/"], {}, "--address must be"),
        ([], {"SHIRMA_SIGNUP": "closed"}, "SHIRMA_SIGNUP must be open or invite"),
        ([], {"SHIRMA_ARCHIVE_MB": "1GB"}, "SHIRMA_ARCHIVE_MB must be"),
        ([], {"DATABASE_URL": "mysql://a/b"}, "DATABASE_URL must look like"),
        ([], {"SHIRMA_PUBLIC_URL": "https://shirma.test/game/"}, "SHIRMA_PUBLIC_URL must"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, flags, variables, says):
    assert says in refusal(tmp_path, "serve", "--port", 0, *flags, **variables)


def test_a_data_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    assert "SHIRMA_DATA_DIR" in refusal(tmp_path / "file" / "data", "serve", "--port", 0)


def enter(server):
    codes = re.findall(r"/enter/(\w+)/", server.output)
    nobody = Person(origin=server.origin)
    return [Person(token=nobody.post(f"logins/{c}/")["token"], origin=server.origin) for c in codes]


@pytest.mark.server
def test_the_demo_on_a_lan_lets_in_a_gm_and_a_player_at_every_start(tmp_path):
    flags = ("--demo", "--lan", "--address", "laptop.test")
    with own_database() as database, Server(tmp_path / "data", *flags, **database) as server:
        origin = f"http://laptop.test:{server.port}"
        assert f"On this network it is at {origin}/" in server.output
        assert "█" in server.output
        gm, player = enter(server)
        campaigns = gm.get("campaigns/")["results"]
        demo = player.get("campaigns/")["results"][0]
        assert demo["role"] == "player"
        assert gm.get(f"campaigns/{demo['id']}/dashboard/")["characters"]
        [invite] = gm.get(f"campaigns/{demo['id']}/invites/")["results"]
        assert invite["links"][0]["url"] == f"{origin}/join/{invite['code']}/"

        server.stop()
        gm, _player = enter(server.start())
        assert gm.get("campaigns/")["results"] == campaigns


def test_the_address_that_phones_can_reach_comes_first(monkeypatch):
    found = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "tun0": "10.8.0.2",
        "eth0": "169.254.3.4",
        "wlan0": "192.168.1.20",
    }
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, is_IPv4=True)])
        for name, ip in found.items()
    ]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)
    assert network.lan_addresses() == ["192.168.1.20", "10.8.0.2", "172.17.0.1"]
