from collections.abc import Callable

from django.contrib.sessions.backends.base import UpdateError
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

View = Callable[[HttpRequest], HttpResponseBase]


def renew_login(get_response: View) -> View:
    """A login lasts a year from its last use. Renewing it once a day spares a write per request."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        session = request.session
        today = timezone.now().date().isoformat()
        if session.accessed and not session.is_empty() and session.get("renewed") != today:
            changed, session["renewed"] = session.modified, today
            try:
                session.save()
            except UpdateError:  # A full disk must not keep anybody from reading.
                session.modified = changed
        return response

    return middleware
