from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.common import CommonMiddleware
from django.middleware.gzip import GZipMiddleware

from accounts.middleware import View


def guard_response(get_response: View) -> View:
    """Keep sheets out of caches. Over HTTPS, add what would lock out phones on a plain LAN."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Cache-Control", "no-store")
        if request.is_secure():
            response["Strict-Transport-Security"] = "max-age=31536000"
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
