"""Fragments of a page that are drawn once for all who see the same thing."""

import hashlib
from collections.abc import Callable
from dataclasses import is_dataclass

from django import template
from django.template.loader import render_to_string
from django.utils.functional import Promise
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from pydantic import BaseModel

from sessions.core.byte_cache import ByteCache
from sessions.core.models import Campaign
from sessions.engine.availability import SheetAvailability
from sessions.live.drawing import FRAGMENT, is_complete, kept, marked
from sessions.live.updates import updating

register = template.Library()

# In bytes, since one Russian letter would double a fragment that is kept as a string.
ROOM = 8_000_000
_fragments = ByteCache(ROOM)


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


def fragment_key(name: str, values: dict[str, object]) -> str:
    described = repr([name, get_language(), _key_of(values)])
    return FRAGMENT + hashlib.sha256(described.encode()).hexdigest()[:32]


def drawn_once(key: str, name: str, values: dict[str, object]) -> str:
    if (drawn := _fragments.get(key)) is not None:
        return drawn.decode()
    html = render_to_string(name, values)
    if is_complete(html):
        _fragments.put(key, html.encode())
    return html


def unless_kept(key: str, draw: Callable[[], str]) -> SafeString:
    """A stream's page is not sent a fragment that it has."""
    update = updating.get()
    return kept(key) if update and update.drawing.has(key) else marked(key, draw())


@register.simple_tag
def cached_fragment(name: str, **values: object) -> str:
    """Like `include … only`. It gets only what is in its key, so no other view can leak in."""
    key = fragment_key(name, values)
    return unless_kept(key, lambda: drawn_once(key, name, values))
