"""Small drawings and lookups for the templates of play."""

import json
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any

from django import template
from django.contrib.staticfiles.finders import find
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.formats import number_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from rules.systems import ACTIONS, SYSTEMS
from sessions.pages.offers import Offer
from sessions.shown import ShownEvent
from sessions.telling import entry_template

register = template.Library()
register.filter(entry_template)

_SHAPES = {2, 4, 6, 8, 10, 12, 20}


@register.filter
def of_system(name: str, system: str) -> str:
    return f"systems/{system}/{name}"


@register.filter
def if_any(name: str, system: str) -> list[str]:
    """For `include`: a template that a system may do without."""
    return [of_system(name, system), "systems/nothing.html"]


@register.filter
def action_name(key: str) -> str:
    return key.partition(".")[2]


@register.filter
def without_repeats(events: list[ShownEvent]) -> list[ShownEvent]:
    """Notes save at every pause, and sheets are filled tap by tap. A glance needs only the last."""

    def gist(event: ShownEvent) -> object:
        if event.action == "character.edited" and not event.changes:
            return event.actor, event.characters, event.result
        if event.action in ACTIONS and ACTIONS[event.action].quiet:
            return event.actor, event.characters
        return event.id

    return [event for n, event in enumerate(events) if not n or gist(event) != gist(events[n - 1])]


@register.simple_tag
def word(system: str, key: object) -> str:
    """A system's word for one of its own values, such as an outcome or an attribute."""
    return _word(of_system(f"words.html#{key}", system), get_language())


@cache
def _word(name: str, language: str) -> str:
    return SafeString(render_to_string(name).strip())


@register.simple_tag
def offer(offered: Offer, **values: Any) -> str:
    """The attributes of a button that takes an action, or that says why it cannot."""
    attributes = format_html('type="button" hx-post="{}"', offered.url)
    if values:
        attributes += format_html(' hx-vals="{}"', json.dumps(values))
    return attributes + barred(offered)


@register.simple_tag
def barred(offered: Offer) -> SafeString:
    # Not `disabled`, which would swallow the tap that asks why.
    attributes = ' aria-disabled="true" title="{}" data-rule="{}"'
    return format_html(attributes, offered.reason, offered.rule) if offered.reason else SafeString()


@register.simple_tag
@lru_cache(1024)
def die(sides: int, face: object = None, kind: str = "") -> str:
    """A die in its own shape. Without a face it shows its name."""
    if sides == 6 and face:
        mark = format_html('<use class="pips" href="#pips{}"/>', face)
    else:
        text = str(face or f"d{sides}")
        fit = SafeString(' textLength="32" lengthAdjust="spacingAndGlyphs"' * (len(text) > 3))
        mark = format_html('<text x="24" y="{}"{}>{}</text>', 37 if sides == 4 else 30, fit, text)
    return format_html(
        '<svg class="die d{} {}{}" viewBox="0 0 48 48" role="img" aria-label="{}">'
        '<use href="#d{}"/>{}</svg>',
        sides,
        kind,
        " one" if face == 1 else "" if face else " named",
        f"d{sides}: {face}" if face else f"d{sides}",
        sides if sides in _SHAPES else 6,
        mark,
    )


@register.simple_tag
def odds_bar(odds: dict[str, float]) -> str:
    """An SVG, because the content security policy forbids widths in a style attribute."""
    edges = accumulate(odds.values(), initial=0.0)
    parts = format_html_join(
        "",
        '<rect class="{}" x="{}%" width="{}%" height="100%"/>',
        (
            (outcome, f"{100 * edge:.2f}", f"{100 * chance:.2f}")
            for (outcome, chance), edge in zip(odds.items(), edges, strict=False)
        ),
    )
    return format_html('<svg class="odds-bar" aria-hidden="true">{}</svg>', parts)


@register.filter
def percent(chance: float) -> str:
    """Rounded, but never so that the possible reads as impossible or as certain."""
    if 0 < chance < 0.001:
        return f"<{number_format(0.1, 1)}%"
    if 0.999 < chance < 1:
        return f">{number_format(99.9, 1)}%"
    value = round(100 * chance, 1)
    return f"{number_format(value, 0 if value.is_integer() else 1)}%"


@register.simple_tag
@cache
def system_assets() -> str:
    tags = {
        "css/{}.css": '<link rel="stylesheet" href="{}">',
        "js/{}.js": '<script defer src="{}"></script>',
    }
    found = [(tag, name.format(key)) for name, tag in tags.items() for key in SYSTEMS]
    return SafeString("".join(format_html(tag, static(name)) for tag, name in found if find(name)))
