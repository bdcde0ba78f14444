"""Tokens for the API, cookies for pages, and whether either is still good."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.contrib.auth import login
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from accounts.models import LoginLink, Token, User, digest
from endpoints.answers import Answer
from endpoints.joins import Join
from endpoints.operations import Call, bearer_of
from endpoints.sql import among

LINK_LIFE = timedelta(days=7)
_TOKEN = Join(Token, user=Join(User))


class Admission(Answer):
    id: str
    token: str


def _bearer(request: HttpRequest) -> Token | None:
    secret = bearer_of(request)
    return _TOKEN.one(digest=digest(secret)) if secret else None


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        token = _bearer(request)
        return (token.user, token) if token else None


def carries_login(request: HttpRequest) -> bool:
    """A first look, for use before any middleware has run."""
    cookie = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    return bool(_bearer(request)) or Session.objects.filter(pk=cookie).exists()


def let_in(call: Call, user: User, token_name: str = "") -> Admission:
    """A page gets a cookie, and the API a token."""
    if browser := call.actor.browser:
        login(browser, user, "django.contrib.auth.backends.ModelBackend")
        return Admission(id=user.id, token="")
    return Admission(id=user.id, token=Token(user=user, name=token_name or "API").issue())


def new_login_link(guest: User) -> str:
    LoginLink.objects.filter(user=guest).delete()
    return LoginLink(user=guest).issue()


def login_links(code: str) -> QuerySet[LoginLink]:
    fresh = LoginLink.objects.filter(created__gt=timezone.now() - LINK_LIFE)
    return fresh.filter(digest=digest(code), user__username=None).select_related("user")


@dataclass(frozen=True)
class Credential:
    """What a long-lived stream was opened with."""

    user_id: str
    token_id: str | None
    cookie: str | None
    password: str
    campaign: str | None = None

    @classmethod
    def of(cls, call: Call) -> "Credential":
        user = call.user
        if token := call.actor.token:
            return cls(user.id, token.id, None, "", token.campaign)
        return cls(user.id, None, call.request.session.session_key, user.password)


def still_good(credentials: Collection[Credential]) -> set[Credential]:
    """Those not since revoked, logged out, or ended by a change of password."""
    tokens = [c.token_id for c in credentials if c.token_id]
    cookies = {c.cookie: c.user_id for c in credentials if c.cookie}
    token_rows = among("SELECT id FROM accounts_token WHERE id", tokens)
    cookie_rows = among("SELECT session_key FROM django_session WHERE session_key", cookies)
    passwords = dict(among("SELECT id, password FROM accounts_user WHERE id", {*cookies.values()}))
    token_ids, keys = ({key for (key,) in rows} for rows in (token_rows, cookie_rows))
    return {
        c
        for c in credentials
        if c.token_id in token_ids or (c.cookie in keys and passwords.get(c.user_id) == c.password)
    }
