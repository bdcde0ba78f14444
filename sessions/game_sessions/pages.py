"""Where the GM goes on opening, resuming or ending a session."""

from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from endpoints.pages import go
from sessions.game_sessions import operations


@operations.open_session.reply
def after_opening(request: HttpRequest, session: operations.ShownSession) -> HttpResponse:
    return go("dashboard", session.campaign)


@operations.resume_session.reply
def after_resuming(request: HttpRequest, session: operations.ShownSession) -> HttpResponse:
    dashboard = reverse("dashboard", args=[session.campaign])
    # A dashboard offers only its own session, and redraws itself without losing what is typed.
    if urlsplit(request.htmx.current_url or "").path == dashboard:  # type: ignore[attr-defined]
        return HttpResponse(status=204)
    # By its id, since the GM may be running a later session too.
    return HttpResponseClientRedirect(f"{dashboard}?session={session.id}")


@operations.end_session.reply
def after_ending(request: HttpRequest, session: operations.ShownSession) -> HttpResponse:
    return go("recap", session.id)
