"""What Django's template language lacks, with nothing of the game in it."""

import json
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlsplit

from django import template
from django.utils.html import format_html

from characters.markup import markdown

register = template.Library()
register.filter(markdown)


@register.filter
def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


@register.filter
def minus(number: int) -> str:
    return str(number).replace("-", "−")


@register.filter
def negated(number: int) -> int:
    return -number


@register.filter
def at(mapping: dict[str, Any], key: str) -> Any:
    return mapping.get(key)


@register.simple_tag
def when(moment: datetime | str) -> str:
    """The page's script rewrites it in the viewer's own zone."""
    moment = (datetime.fromisoformat(moment) if isinstance(moment, str) else moment).astimezone(UTC)
    return format_html(
        '<time datetime="{}">{} UTC</time>',
        moment.isoformat(timespec="seconds"),
        f"{moment:%Y-%m-%d %H:%M}",
    )


@register.filter
def nth(items: Sequence[Any], place: int) -> Any:
    return items[place] if place < len(items) else None


@register.filter
def ids(items: Iterable[Any]) -> list[str]:
    return [item.id for item in items]


@register.filter
def words(text: str) -> list[str]:
    return text.split()


@register.filter
def other(value: str, pair: str) -> str:
    first, second = pair.split()
    return second if value == first else first


@register.filter
def host(url: str) -> str:
    return urlsplit(url).netloc


@register.simple_tag
def as_json(**values: Any) -> str:
    return json.dumps(values)


@register.simple_tag
def icon(shape: str) -> str:
    """One of shapes.html, beside or in place of words that say the same."""
    return format_html(
        '<svg class="icon" viewBox="0 0 48 48" aria-hidden="true"><use href="#{}"/></svg>', shape
    )


@register.filter
def day(moment: datetime) -> str:
    """As `when`, without the time."""
    return format_html(
        '<time data-day datetime="{}">{}</time>',
        moment.isoformat(timespec="seconds"),
        f"{moment:%Y-%m-%d}",
    )


@register.filter
def numbered(name: str) -> str:
    """For a name that may be cut short. The number that tells a group's members apart never is."""
    stem, _space, number = name.rpartition(" ")
    stem, number = (stem, f" {number}") if stem and number.isdecimal() else (name, "")
    return format_html('<span class="numbered"><span>{}</span>{}</span>', stem, number)


@register.filter
def names(things: Iterable[Any]) -> str:
    return ", ".join(thing.name for thing in things)
