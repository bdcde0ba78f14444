"""Taking a picture in, and giving it out."""

from collections.abc import Callable
from functools import partial

from django.http import HttpResponseBase
from django.utils.cache import get_conditional_response

from characters.portraits import CONTENT_TYPE, FORMATS, MAX_BYTES, SIDE, make_portrait
from endpoints.files import Download, Gives, Takes
from endpoints.operations import Call
from rules.refusals import NotFound

GIVES_PICTURE = Gives((CONTENT_TYPE,))


def takes_picture(side: int = SIDE) -> Takes:
    kinds = tuple(f"image/{name.lower()}" for name in FORMATS)
    return Takes(kinds, MAX_BYTES, partial(make_portrait, side=side))


def give_picture(call: Call, tag: str, read: Callable[[], bytes | None]) -> HttpResponseBase:
    etag, request = f'"{tag}"', call.actor.request
    response: HttpResponseBase | None = get_conditional_response(request, etag) if request else None
    if response is None or response.status_code != 304:
        if (image := read()) is None:
            raise NotFound
        response = Download(image, CONTENT_TYPE)
    # A browser may keep it, but must ask each time whether it is still theirs to see.
    response["ETag"], response["Cache-Control"] = etag, "private, no-cache"
    return response
