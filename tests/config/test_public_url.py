import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import ExitStack, suppress
from io import BytesIO

import httpx
import pytest
from django.test import Client
from PIL import Image

from config.environment import public_url
from tests.config.commands import shirma
from tests.conftest import need
from tests.people import PASSWORD, Person
from tests.server import ROOT, Server, own_database
from tests.sessions.live.listening import listening, roll

pytestmark = pytest.mark.once

PUBLIC = "https://shirma.test"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" https://Shirma.test/ ", PUBLIC),
        ("shirma.test", PUBLIC),
        ("https://shirma.test:443", PUBLIC),
        ("http://shirma.test:8000", "http://shirma.test:8000"),
        ("https://ширма.test:8443", "https://xn--80apmp2b.test:8443"),
    ],
)
def test_the_public_url_is_read_as_a_browser_would_send_it(monkeypatch, typed, meant):
    monkeypatch.setenv("SHIRMA_PUBLIC_URL", typed)
    assert public_url() == meant


@pytest.mark.slow
def test_the_one_setting_satisfies_the_deployment_check(tmp_path):
    check = ("check", "--deploy", "--fail-level", "WARNING")
    assert shirma(tmp_path, *check).returncode == 1
    assert "no issues" in shirma(tmp_path, *check, SHIRMA_PUBLIC_URL=PUBLIC).stdout


@pytest.mark.parametrize(
    ("passed_on", "origin", "status"),
    [
        ({"Host": "shirma.test"}, PUBLIC, 200),
        ({"Host": "inner:8000", "X-Forwarded-For": "127.0.0.2"}, PUBLIC, 200),
        ({"Host": "127.0.0.1:8000"}, PUBLIC, 200),
        ({"Host": "127.0.0.1:8000"}, "http://127.0.0.1:8000", 200),
        ({"Host": "shirma.test"}, "https://other.test", 403),
        ({"Host": "shirma.test"}, "http://shirma.test", 403),
    ],
)
def test_forms_work_behind_any_proxy_and_only_from_this_site(
    db, settings, passed_on, origin, status
):
    settings.PUBLIC_URL, settings.SECURE_SSL_REDIRECT = PUBLIC, True
    client = Client(enforce_csrf_checks=True, headers=passed_on)
    headers = {"X-CSRFToken": client.get("/signup/").cookies["shirma_csrf"].value, "Origin": origin}
    account = {"username": "ann", "password": PASSWORD}
    assert client.post("/do/sign_up/", account, headers=headers).status_code == status


def free_ports(count):
    with ExitStack() as held:
        sockets = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in sockets]


def start_nginx(folder, plain, secure, upstream):
    """The recipe of the hosting page, with only its ports, its name and its files changed."""
    nginx = need(shutil.which("nginx") or shutil.which("/usr/sbin/nginx"), "Install nginx.")
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=shirma"
    certify += " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    recipe = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)[1]
    for old, new in {
        "listen 80": f"listen 127.0.0.1:{plain}",
        "listen 443": f"listen 127.0.0.1:{secure}",
        "http://127.0.0.1:8000": upstream,
        "/etc/letsencrypt/live/shirma.example.org": str(folder),
        "shirma.example.org": "127.0.0.1",
    }.items():
        assert old in recipe
        recipe = recipe.replace(old, new)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}"
        f"http {{ access_log off; {scratch} {recipe} }}"
    )
    process = subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
    while process.poll() is None:
        with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", secure)):
            return process
        time.sleep(0.05)
    pytest.fail("nginx did not start.")


@pytest.fixture(scope="module")
def proxied(tmp_path_factory):
    """Makes clients of a server behind nginx, each from the loopback address given."""
    folder = tmp_path_factory.mktemp("proxy")
    plain, secure, inner = free_ports(3)
    public = f"https://127.0.0.1:{secure}"
    with ExitStack() as running:
        nginx = start_nginx(folder, plain, secure, f"http://127.0.0.1:{inner}")
        running.enter_context(nginx)
        running.callback(nginx.terminate)
        database = running.enter_context(own_database())
        workers = ("--workers", "2" if database else "1")
        server = Server(folder / "data", *workers, SHIRMA_PUBLIC_URL=public, **database)
        server.port = inner
        running.enter_context(server)
        trust = ssl.create_default_context(cafile=folder / "fullchain.pem")

        def client(address="127.0.0.1"):
            transport = httpx.HTTPTransport(verify=trust, local_address=address)
            return httpx.Client(base_url=public, transport=transport, timeout=60)

        client.public, client.plain = public, f"http://127.0.0.1:{plain}"
        yield client
    assert "Traceback" not in server.output, server.output


@pytest.mark.server
def test_behind_nginx_pages_are_https_only(proxied):
    http = proxied()
    assert http.get(f"{proxied.plain}/login/").headers["Location"] == f"{proxied.public}/login/"
    page = http.get("/signup/")
    assert "max-age" in page.headers["Strict-Transport-Security"]
    assert http.get(re.search(r"/static/\S+\.css", page.text)[0]).status_code == 200
    headers = {"X-CSRFToken": http.cookies["shirma_csrf"], "Origin": proxied.public}
    http.post("/do/sign_up/", data={"username": "ann", "password": PASSWORD}, headers=headers)
    assert {each.name: each.secure for each in http.cookies.jar} == {
        "shirma_csrf": True,
        "shirma_login": True,
    }
    assert http.get("/account/").status_code == 200


@pytest.mark.server
def test_behind_nginx_links_streams_and_uploads_work(proxied):
    gm = Person()
    gm.http = proxied()
    gm.token = gm.post("accounts/", username="gm", password=PASSWORD)["token"]
    campaign = gm.post("campaigns/", name="Night", system="ghouls")["id"]
    [invite] = gm.get(f"campaigns/{campaign}/invites/")["results"]
    assert invite["links"][0]["url"] == f"{proxied.public}/join/{invite['code']}/"
    moth = gm.post("characters/", system="ghouls", name="Moth", campaign=campaign, sheet={})["id"]
    with listening(gm, f"campaigns/{campaign}/stream/") as heard:
        for label in "ab":
            roll(gm, moth, label)
            assert heard.labels(1) == [label]
    Image.new("RGB", (1000, 1000)).save(three_megabytes := BytesIO(), "PNG", compress_level=0)
    gm.call("PUT", f"characters/{moth}/portrait/", three_megabytes.getvalue())


@pytest.mark.server
def test_behind_nginx_a_lockout_is_for_the_real_address(proxied):
    def guess(address, claimed):
        wrong = {"username": "nobody", "password": "not it"}
        headers = {"X-Forwarded-For": f"127.0.1.{claimed}"}
        return proxied(address).post("/api/v1/tokens/", json=wrong, headers=headers).status_code

    assert [guess("127.0.0.2", number) for number in range(10)] == [401] * 9 + [429]
    assert guess("127.0.0.3", 0) == 401
