"""Static files and streams are served on the event loop. Everything else is Django on threads."""

import os
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from servestatic import ServeStaticASGI

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
_django = get_wsgi_application()

from sessions.live.asgi import App, Message, Receive, Send, Streams  # noqa: E402

THREADS = 8


class WholeBody:
    """Gather a request's body first, so that a slow phone never holds one of the few threads."""

    def __init__(self, app: App) -> None:
        self.app = app

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        body, more = bytearray(), True
        # Reading stops just past the limit. Django then sees the length, and refuses.
        while more and len(body) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            body += message.get("body", b"")
            more = message.get("more_body", False)
        headers = [pair for pair in scope["headers"] if pair[0] != b"content-length"]
        scope["headers"] = [*headers, (b"content-length", b"%d" % len(body))]

        async def whole() -> Message:
            return {"type": "http.request", "body": bytes(body), "more_body": False}

        return await self.app(scope, whole, send)


application = ServeStaticASGI(
    Streams(WholeBody(cast(App, WSGIMiddleware(cast(Any, _django), THREADS)))),
    root=settings.STATIC_ROOT,
    prefix=settings.STATIC_URL,
    immutable_file_test=r"\.[0-9a-f]{12}\.\w+$",
)
