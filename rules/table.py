"""What a rule is told about its circumstances."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from rules.results import Result
from rules.values import Value


class Scene(Value):
    """What a system remembers about one session. Every member may read it."""

    @property
    def exclusive(self) -> bool:
        """A character can be in only one such session until it ends, paused or not."""
        return False


HouseRulesT = TypeVar("HouseRulesT", bound=Value)
LoreT = TypeVar("LoreT", bound=Value)
SceneT = TypeVar("SceneT", bound=Scene)
SheetT = TypeVar("SheetT", bound=Value)


@dataclass(frozen=True)
class Table(Generic[HouseRulesT, LoreT, SceneT]):
    gm: bool
    house_rules: HouseRulesT
    # The campaign's own data, such as vices or places. Every member may read it.
    lore: LoreT
    # That of the character's running session.
    scene: SceneT | None = None
    # The character has no campaign, and its owner is its GM.
    alone: bool = False
    # The actor's, for a name that the app supplies and a sheet keeps.
    language: str = "en"
    # The id of the character who acts.
    me: str = ""
    # The result of its latest roll, unless the actor may not see that.
    last_roll: Result | None = None
    # The whole result that awaits this roll. It may hold what the actor must not learn.
    answering: Result | None = None
    # Only the GM will see this roll, so nothing that follows from it may ask a player to act.
    blind: bool = False
    # Whether the actor may read the sheet of the character with this id.
    reads: Callable[[str], bool] = lambda character: True
    # The character who acts is a non-player one.
    npc: bool = False
    # The GM keeps the difficulty of `last_roll` hidden, though the result holds it.
    last_difficulty_hidden: bool = False


@dataclass(frozen=True)
class Party(Generic[LoreT, SceneT, SheetT]):
    """What a table action reads and returns: a campaign's sheets or a session's, by id."""

    lore: LoreT
    scene: SceneT | None
    sheets: Mapping[str, SheetT]
