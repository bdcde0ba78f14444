import asyncio
from datetime import timedelta

import pytest
from django.conf import settings

from sessions.chat import deliveries, outbox, sending
from sessions.chat.service import Outcome
from sessions.chat.worker import make_round
from tests.server import environment
from tests.sessions.chat.chatting import Chat, deliver, deliver_all, roll, wait_out
from tests.sessions.chat.mocks import GROUP, WEBHOOK, Chats

pytestmark = pytest.mark.usefixtures("clock")


def status_of(chat):
    shown = chat.shown()
    return shown["state"], shown["trouble"] and shown["trouble"]["code"], shown["waiting"]


def test_without_a_mock_the_tests_send_nothing_anywhere(table, tmp_path, monkeypatch):
    assert settings.CHAT_ORIGIN == environment(tmp_path)["SHIRMA_CHAT_ORIGIN"] == "off"
    monkeypatch.delattr(sending.httpx, "AsyncClient")
    chat = Chat(table)
    chat.press("test")
    deliver()
    assert status_of(chat) == ("stopped", "off", 1)


def test_a_test_is_queued_once_and_then_shown_as_delivered(table, chats):
    chat = Chat(table)
    assert status_of(chat) == ("untested", None, 0)
    chat.press("test")
    assert chat.press("test")["testing"]
    deliver_all()
    assert chats.lines() == ["A test from Shirma. The public rolls of “Night” will appear here."]
    assert status_of(chat) == ("working", None, 0)


@pytest.mark.parametrize(
    ("service", "body", "headers", "wait"),
    [
        ("discord", {"retry_after": 64.57}, {"Retry_After": 65}, 64.57),
        ("discord", b"<html>", {"Retry_After": 900}, 900),
        ("discord", {"retry_after": "soon"}, {}, 2),
        ("discord", {"retry_after": 1e300}, {}, 86400),
        ("telegram", {"ok": False, "parameters": {"retry_after": 41}}, {}, 41),
    ],
)
def test_a_429_is_waited_out_even_if_the_gm_insists(table, chats, service, body, headers, wait):
    chat = Chat(table, service)
    chats.answer_once(429, body, **headers)
    roll(table, "first")
    deliver()
    roll(table, "second")
    chat.press("retry")
    assert deliver() == 0
    assert status_of(chat) == ("retrying", "slow_down", 2)
    assert wait_out() == wait
    deliver()
    assert len(chats.lines()) == len(chats.posts) == 2
    assert status_of(chat) == ("working", None, 0)


def test_discord_is_left_alone_once_it_says_that_the_allowance_is_spent(table, chats):
    Chat(table).press("test")
    chats.answer_once(200, {}, X_RateLimit_Remaining=0, X_RateLimit_Reset_After=7.5)
    deliver()
    assert wait_out() == 7.5


@pytest.mark.parametrize(
    ("service", "status", "words", "code"),
    [
        ("discord", 404, "Unknown Webhook", "gone"),
        ("discord", 401, "Invalid Webhook Token", "gone"),
        ("discord", 400, "<b>Unknown Channel</b>", "refused"),
        ("telegram", 401, "Unauthorized", "gone"),
        ("telegram", 400, "Bad Request: chat not found", "no_chat"),
        ("telegram", 403, "Forbidden: bot was kicked", "no_chat"),
    ],
)
def test_a_refusal_stops_the_sending_until_the_gm_tries_again(
    table, chats, service, status, words, code
):
    chat = Chat(table, service)
    chats.answer_once(status, {"message" if service == "discord" else "description": words})
    roll(table, "first")
    deliver_all()
    roll(table, "second")
    assert deliver() == 0
    assert status_of(chat) == ("stopped", code, 2)
    assert chat.shown()["trouble"]["said"] == f"{status} {words}"
    assert "Rolls are not reaching" in table.gm.page(f"/campaigns/{table.id}/settings/")
    assert "<b>Unknown" not in table.gm.page(f"/campaigns/{table.id}/chat/")
    chat.press("retry")
    deliver()
    assert len(chats.lines()) == 2
    assert "Rolls are not reaching" not in table.gm.page(f"/campaigns/{table.id}/settings/")


def test_what_waited_for_a_deleted_webhook_goes_to_the_new_one(table, chats):
    old = Chat(table)
    chats.answer_once(404, {})
    roll(table, "kept")
    deliver()
    assert Chat(table, webhook=WEBHOOK.replace("1001", "3003")).id == old.id
    deliver()
    assert chats.has("kept", "/3003/")


def test_a_late_404_for_the_old_webhook_does_not_stop_the_new_one(table, chats):
    Chat(table).press("test")
    [delivery], _wait = make_round(1)
    chat = Chat(table, webhook=WEBHOOK.replace("1001", "3003"))
    deliveries.settle(delivery, Outcome("gone"))
    deliver()
    assert status_of(chat) == ("working", None, 0)


def test_the_gm_can_skip_a_message_that_is_refused(table, chats):
    chat = Chat(table)
    chats.answer_once(400, {"message": "Blocked by moderation"})
    roll(table, "rude")
    deliver()
    table.gm.delete(f"{chat.path}outbox/", 200)
    roll(table, "polite")
    deliver()
    assert chats.has("polite")
    assert not chats.has("rude")


def test_a_stopped_chat_keeps_only_the_newest_lines(table, chats, monkeypatch):
    monkeypatch.setattr(outbox, "MAX_WAITING", 2)
    chat = Chat(table)
    chats.answer_once(404, {})
    for label in "abcd":
        roll(table, label)
        deliver()
    chat.press("retry")
    deliver()
    assert [line[-2] for line in chats.lines()] == ["c", "d"]


@pytest.mark.parametrize(
    ("status", "body", "code"),
    [(502, b"<html>", "unavailable"), (403, b"Blocked", "unavailable"), (None, {}, "unreachable")],
)
def test_an_outage_is_tried_again_ever_more_slowly(table, chats, status, body, code):
    chat = Chat(table)
    chats.standing = status, body, {}
    roll(table, "patient")
    assert [deliver() and wait_out() for _ in range(9)] == [2, 4, 8, 16, 32, 64, 128, 256, 300]
    assert status_of(chat) == ("retrying", code, 1)
    chats.standing = None
    deliver_all()
    assert len(chats.lines()) == 1


@pytest.mark.parametrize("status", [302, 307])
def test_a_redirect_is_not_followed(table, chats, status):
    chat = Chat(table)
    with Chats() as elsewhere:
        chats.answer_once(status, {}, Location=f"{elsewhere.origin}/api/")
        chat.press("test")
        deliver()
    assert elsewhere.posts == []
    assert status_of(chat) == ("retrying", "redirected", 1)


def test_a_group_is_followed_when_it_becomes_a_supergroup(table, chats):
    chat = Chat(table, "telegram", chat=-4012345678)
    chats.answer_once(400, {"ok": False, "parameters": {"migrate_to_chat_id": GROUP}})
    for label in ("first", "second"):
        roll(table, label)
        deliver_all()
    assert [post.body["chat_id"] for post in chats.posts] == [-4012345678, GROUP, GROUP]
    assert len(chats.lines()) == 2
    assert chat.shown()["chat"] == str(GROUP)


def test_a_service_that_never_answers_is_given_up_on(table, chats, monkeypatch):
    monkeypatch.setattr(sending, "ATTEMPT_SECONDS", 0.05)
    chats.discord_answers.clear()
    chat = Chat(table)
    chat.press("test")
    deliver()
    assert status_of(chat) == ("retrying", "unreachable", 1)


def test_a_malformed_proxy_setting_is_named(table, chats, monkeypatch):
    monkeypatch.delenv("NO_PROXY")
    monkeypatch.setenv("HTTPS_PROXY", f"htps://{chats.address}")
    chat = Chat(table)
    chat.press("test")
    deliver()
    assert status_of(chat) == ("retrying", "proxy", 1)


def test_missing_certificates_are_named(table, chats, monkeypatch, tmp_path):
    sending.prepare.cache_clear()
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "missing.pem"))
    chat = Chat(table)
    chat.press("test")
    deliver()
    assert chat.shown()["trouble"]["said"] == "SSL_CERT_FILE"


def test_a_message_is_one_workers_until_that_worker_is_taken_for_dead(table, chats, clock):
    chat = Chat(table)
    chat.press("test")
    lost = deliveries.claim(chat.id)
    chat.press("retry")
    assert deliveries.claim(chat.id) is None
    clock.moment += deliveries.HOLD
    taken_over = deliveries.claim(chat.id)
    deliveries.settle(lost, None)
    assert deliveries.claim(chat.id) is None
    deliveries.settle(taken_over, asyncio.run(sending.send(taken_over)))
    assert status_of(chat) == ("working", None, 0)


@pytest.mark.parametrize("died", [False, True], ids=["after a pause", "after a lost attempt"])
def test_sending_goes_on_when_the_clock_is_put_back(table, chats, clock, died):
    chat = Chat(table)
    chat.press("test")
    assert deliveries.claim(chat.id) if died else deliver()
    clock.moment -= timedelta(hours=3)
    roll(table, "earlier than before")
    assert deliver() == 0  # What was left of the wait still holds.
    clock.moment += deliveries.HOLD
    assert deliver() == 1
    assert status_of(chat) == ("working", None, 0)


@pytest.mark.parametrize("service", ["discord", "telegram"])
def test_a_block_page_that_says_200_is_no_delivery(table, chats, service):
    chat = Chat(table, service)
    chat.press("test")
    chats.answer_once(200, b"<html>This site is blocked</html>")
    deliver()
    assert status_of(chat) == ("retrying", "unavailable", 1)
