"""Charts and wording for a recap, on its page and in Markdown."""

import re

from django import template
from django.utils.html import format_html
from django.utils.translation import gettext

from rules.systems import SYSTEMS
from sessions.core.event_text import as_text
from sessions.game_sessions.recap import Track

register = template.Library()
register.filter(as_text)

_BARS = "▁▂▃▄▅▆▇█"


def _share(track: Track, value: int) -> float:
    return min(max(value / max(track.most, 1), 0), 1)


@register.simple_tag
def track_chart(track: Track, steps: int) -> str:
    """A line that steps at each change. All of a session's charts share one axis of events."""
    places = [
        (120 * p.step / max(steps, 1), 34 - 32 * _share(track, p.value)) for p in track.points
    ]
    line = "M{:.1f} {:.1f}".format(*places[0]) + "".join(f"H{x:.1f}V{y:.1f}" for x, y in places)
    return format_html(
        '<svg viewBox="0 0 120 36" role="img" aria-label="{}">'
        '<path class="area" d="{line}H120V36H{start}z"/><path d="{line}H120"/></svg>',
        " → ".join(str(point.value) for point in track.points),
        line=line,
        start=f"{places[0][0]:.1f}",
    )


@register.filter
def sparkline(track: Track) -> str:
    return "".join(_BARS[round(7 * _share(track, point.value))] for point in track.points)


@register.filter
def duration(minutes: int) -> str:
    hours, minutes = divmod(minutes, 60)
    wording = gettext("%(hours)s h %(minutes)s min") if hours else gettext("%(minutes)s min")
    return wording % {"hours": hours, "minutes": minutes}


@register.filter
def literal(text: str) -> str:
    """Text that stays text in a Markdown file."""
    return re.sub(r"[][\\`*_<>#|~&!]|^[-+]|(?<=\d)[.)](?= )", r"\\\g<0>", text)


@register.filter
def without_html(markdown: str) -> str:
    return markdown.replace("<", "&lt;")


@register.filter
def moved(tracks: list[Track]) -> list[Track]:
    return [track for track in tracks if any(point.value != track.start for point in track.points)]


@register.filter
def from_to(track: Track, system: str) -> str:
    die = "d" if track.name in SYSTEMS[system].die_gauges else ""
    return f"{die}{track.start} → {die}{track.end}"
