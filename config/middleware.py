from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponseBase
from django.http.request import split_domain_port
from django.middleware.common import CommonMiddleware
from django.middleware.gzip import GZipMiddleware

from accounts.middleware import View
from endpoints.threads import with_room


def make_room(get_response: View) -> View:
    return lambda request: with_room(get_response, request)


def through_proxy(get_response: View) -> View:
    """See a request as its sender did, whichever headers the proxy or the tunnel passes on."""
    if not settings.PUBLIC_URL:
        raise MiddlewareNotUsed
    public = urlsplit(settings.PUBLIC_URL)

    def middleware(request: HttpRequest) -> HttpResponseBase:
        meta = request.META
        host = meta.get("HTTP_HOST", "")
        forwarded = "HTTP_X_FORWARDED_FOR" in meta or "HTTP_X_FORWARDED_PROTO" in meta
        name = split_domain_port(host)[0]
        local = name in ("127.0.0.1", "localhost") and not forwarded
        if forwarded or local or name == public.hostname:
            plain = meta.get("HTTP_X_FORWARDED_PROTO") == "http"
            meta["wsgi.url_scheme"] = "http" if plain else public.scheme
            meta["HTTP_HOST"] = public.netloc
            # A browser on this computer looks like a bare proxy. Its own forms must still pass.
            if local and meta.get("HTTP_ORIGIN") == f"http://{host}":
                meta["HTTP_ORIGIN"] = settings.PUBLIC_URL
        return get_response(request)

    return middleware


def guard_response(get_response: View) -> View:
    """Keep sheets out of caches. Over HTTPS, add what would lock out phones on a plain LAN."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.setdefault("Cache-Control", "no-store")
        if request.is_secure():
            response["Cross-Origin-Opener-Policy"] = "same-origin"
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    return middleware


class ZipText(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: Any) -> Any:
        # A download keeps its length, and most are compressed already.
        return response if response.streaming else super().process_response(request, response)


class SlashForReading(CommonMiddleware):
    def should_redirect_with_slash(self, request: HttpRequest) -> bool:
        # Clients follow a redirected POST with a GET, and its success would hide the mistake.
        return request.method in ("GET", "HEAD") and super().should_redirect_with_slash(request)
