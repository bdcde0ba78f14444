"""NUL and lone surrogates, which no database stores, by every way in but the JSON body."""

import json
import socket

import pytest
from django.apps import apps
from django.test import Client

from config.urls import OPERATIONS
from tests.characters.pictures import picture
from tests.durability.known import known_ids
from tests.durability.test_strangers import ways_in
from tests.logins import logged_in
from tests.people import PASSWORD
from tests.sessions.archive.files import download, edited, export, import_campaign, import_character

FORM = "application/x-www-form-urlencoded"
ESCAPED = ["%00", "%ED%A0%80"]


def rows():
    return [model.objects.count() for model in apps.get_models()]


def test_every_route_refuses_them_in_its_query_and_in_its_body(one_played, settings):
    settings.RATE_LIMITS = False
    gm = one_played.gm
    ids, client = known_ids(gm, one_played.id), gm.browser()
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {gm.token}"
    client.get("/")
    uploads = tuple(f"/api/v1/{each.path.format(**ids)}" for each in OPERATIONS if each.takes)
    before = rows()
    for number, (method, path, _names, _public) in enumerate(ways_in(ids)):
        bad, joint = ESCAPED[number % 2], "&" if "?" in path else "?"
        answers = [client.generic(method, f"{path}{joint}campaign=a{bad}")]
        if method == "POST" and path.startswith("/do/"):
            answers.append(client.post(path, f"name=a{bad}", FORM))
        elif method != "GET" and path not in uploads:
            answers.append(client.generic(method, path, json.dumps({"a": "\0\udc00"[number % 2]})))
        for answer in answers:
            assert answer.status_code == 400, (method, path, bad)
            assert "NUL" in answer.content.decode(), (method, path, bad)
    assert rows() == before


@pytest.mark.parametrize("bad", ESCAPED)
def test_a_path_that_holds_them_leads_nowhere(table, bad):
    for path in ("/{}", "/join/{}/", "/enter/{}/", "/characters/{}/", "/api/v1/invites/{}/"):
        assert table.gm.browser().get(path.format(bad)).status_code == 404


def test_a_form_in_parts_is_refused_too(table, moth):
    browser = table.player.browser()
    refusal = browser.post(f"/do/edit_character/{moth}/", {"notes": "a\0"})
    assert (refusal.status_code, refusal.json()["code"]) == (400, "bad_text")


def test_no_charset_lets_them_in(server, live_table):
    table = live_table()
    browser = logged_in(server.origin, f"gm{table.suffix}")
    body = '--B\r\nContent-Disposition: form-data; name="name"\r\n\r\n+2AA-\\ud800\r\n--B--\r\n'
    for charset in ("utf-7", "utf-16", "unicode_escape", "hex", "idna"):
        kind = {"Content-Type": f"multipart/form-data; boundary=B; charset={charset}"}
        assert browser.post("/do/rename_account/", content=body, headers=kind).status_code == 204
        assert table.gm.get("me/")["name"] == "+2AA-\\ud800"
        page = browser.get("/characters/new/?campaign=%2B2AA-%5Cud800", headers=kind)
        assert page.status_code == 404


@pytest.mark.parametrize("bad", ["\0", "\ud800"], ids=["NUL", "surrogate"])
def test_an_imported_file_that_holds_them_is_refused(table, moth, bad):
    document = json.loads(download(table.gm, f"characters/{moth}/export/")) | {"name": f"a{bad}"}
    archive = edited(
        export(table.gm, table.id), "events.jsonl", lambda rows: rows[-1].update(label=bad)
    )
    before = rows()
    import_campaign(table.gm, archive, 400)
    for encoding in ("utf-8", "utf-16"):
        for escaped in (True, False):
            text = json.dumps(document, ensure_ascii=escaped).encode(encoding, "surrogatepass")
            import_character(table.gm, text, 400)
    assert rows() == before


@pytest.mark.parametrize(("bad", "status"), [(b"\0", 204), (b"\xed\xa0\x80", 400)])
def test_an_uploads_own_name_is_never_stored(table, moth, bad, status):
    part = b'--B\r\nContent-Disposition: form-data; name="file"; filename="a%s.jpg"\r\n\r\n' % bad
    body, kind = part + picture() + b"\r\n--B--\r\n", "multipart/form-data; boundary=B"
    answer = table.player.browser().generic("POST", f"/do/set_portrait/{moth}/", body, kind)
    assert answer.status_code == status


@pytest.mark.parametrize("page", ["/login/?next=/%00", "/login/?next=/%ED%A0%80", "http://["])
def test_a_login_from_an_odd_address_still_goes_through(table, page):
    login = {"username": "gm", "password": PASSWORD}
    answer = Client().post("/do/log_in/", login, headers={"HX-Current-URL": page})
    assert answer.status_code == 200
    assert answer["HX-Redirect"].isprintable()


def status_of(server, request):
    with socket.create_connection(("127.0.0.1", server.port)) as line:
        line.sendall(request)
        return int(line.recv(12)[9:])


def test_no_header_or_cookie_that_holds_them_fails_the_server(server, live_table):
    table = live_table()
    cookies = logged_in(server.origin, f"gm{table.suffix}").cookies
    usual = {
        b"Host": b"a",
        b"Authorization": f"Bearer {table.gm.token}".encode(),
        b"Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items()).encode(),
        b"X-CSRFToken": cookies["shirma_csrf"].encode(),
        b"Content-Length": b"0",
    }
    requests = [
        "GET /",
        f"GET /api/v1/{table.path('stream/')}",
        f"POST /do/create_invite/{table.id}/",
    ]
    names = [*usual, b"Idempotency-Key", b"Last-Event-ID", b"Accept-Language", b"Content-Type"]
    names += [b"Origin", b"Referer", b"User-Agent", b"X-Forwarded-For"]

    def statuses(odd):
        headers = b"".join(b"%s: %s\r\n" % pair for pair in (usual | odd).items())
        return {
            status_of(server, b"%s HTTP/1.1\r\n%s\r\n" % (r.encode(), headers)) for r in requests
        }

    assert statuses({}) == {200, 204}
    for name in names:
        assert statuses({name: usual.get(name, b"a") + b"\0"}) == {400}, name
        assert max(statuses({name: usual.get(name, b"a") + b"\xed\xa0\x80"})) < 500, name
    for cookie in (b"shirma_login", b"shirma_csrf", b"shirma_language"):
        assert max(statuses({b"Cookie": b'%s="aaaaaaaa\\000"' % cookie})) < 500, cookie
