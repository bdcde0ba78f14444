"""Fragments of a page that are drawn once for all who see the same thing."""

import hashlib
import threading
from collections import OrderedDict
from dataclasses import is_dataclass

from django import template
from django.template.loader import render_to_string
from django.utils.functional import Promise
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from pydantic import BaseModel

from sessions.core.models import Campaign
from sessions.engine.availability import SheetAvailability
from sessions.live.drawing import FRAGMENT, is_complete, kept, marked
from sessions.live.updates import updating

register = template.Library()

ROOM = 8_000_000  # bytes


class _FragmentCache:
    """Drops those used longest ago. As a string, one Russian letter would double a fragment."""

    def __init__(self) -> None:
        self._kept: OrderedDict[str, bytes] = OrderedDict()
        self._size = 0
        self._lock = threading.Lock()

    def get(self, key: str) -> str | None:
        with self._lock:
            if key not in self._kept:
                return None
            self._kept.move_to_end(key)
            return SafeString(self._kept[key].decode())

    def put(self, key: str, html: str) -> None:
        encoded = html.encode()
        with self._lock:
            self._size += len(encoded) - len(self._kept.get(key, b""))
            self._kept[key] = encoded
            while self._size > ROOM:
                self._size -= len(self._kept.popitem(last=False)[1])


_fragments = _FragmentCache()


def _key_of(value: object) -> object:
    match value:
        case BaseModel():
            return value.model_dump_json(exclude_computed_fields=True)
        case SheetAvailability():
            return value.cache_key
        case Campaign():
            return value.id  # A fragment uses only its id and its system, which never change.
        case list():
            return [_key_of(item) for item in value]
        case dict():
            return {key: _key_of(item) for key, item in value.items()}
        case None | int() | str():
            return value
        case Promise():
            return str(value)
        case _ if is_dataclass(value):
            return _key_of(vars(value))
    raise TypeError(f"A cached fragment cannot tell when a {type(value).__name__} has changed.")


@register.simple_tag
def cached_fragment(name: str, **values: object) -> str:
    """Like `include … only`. It gets only what is in its key, so no other view can leak in."""
    described = repr([name, get_language(), _key_of(values)])
    key = FRAGMENT + hashlib.sha256(described.encode()).hexdigest()[:32]
    if (update := updating.get()) and update.drawing.has(key):
        return kept(key)
    if (html := _fragments.get(key)) is None:
        html = marked(key, render_to_string(name, values))
        if is_complete(html):
            _fragments.put(key, html)
    return html
