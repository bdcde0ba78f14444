"""A table to look around at, for `--demo`."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


class Phrase(str):
    """Words that are put into the host's language. Import it as `_`, for the catalogue."""


@dataclass(frozen=True)
class Evening:
    title: str
    # (character, action, input). The GM takes those that the owner may not. With "" for the
    # character, it is a table action.
    steps: list[tuple[str, str, dict[str, Any]]]
    opening: dict[str, Any] = field(default_factory=dict)
    summary: str = ""
    # The heading of its scene in the log.
    heading: str = ""


@dataclass(frozen=True)
class Chronicle:
    """What the table has written and drawn around its evenings."""

    # It has cover.webp, map.webp, and the characters' portraits from 1.webp on.
    pictures: Path
    pitch: str
    # As the API takes them. The first gets the map, and the last is for the first player alone.
    pages: list[dict[str, Any]]
    # (character, text), between the evenings. With "" the GM writes. The last waits for an answer.
    posts: list[tuple[str, str]]
    next_game: str
    # (character, action, input), which waits for the GM's approval.
    wish: tuple[str, str, dict[str, Any]]


@dataclass(frozen=True)
class Sample:
    campaign: str
    # Each name with its {"start": ...} or its {"sheet": ...}.
    characters: dict[str, dict[str, Any]]
    past: Evening
    tonight: Evening
    # The name of a half-filled clock.
    clock: str = ""
    chronicle: Chronicle | None = None
