from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Sample:
    """A table to look around at: characters by their `start`, and a scene of their actions."""

    campaign: str
    session: str
    characters: dict[str, dict[str, Any]]
    scene: list[tuple[str, str, dict[str, Any]]]
