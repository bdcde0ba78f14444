"""What kind of session this is, and how far a module's story has come."""

from typing import Literal

from pydantic import Field

from rules import table
from rules.values import Id, Value, new_id

Kind = Literal["module", "game_day", "downtime"]
Phase = Literal["preparation", "action", "rest"]


class Opening(Value):
    kind: Kind = "module"
    phase: Literal["preparation", "action"] = Field(
        default="preparation", description="A module opens with time to prepare, or mid-action."
    )
    own_dice: bool = Field(
        default=False, description="Each player throws starting Willpower, by `wod.start_module`."
    )


class Scene(table.Scene):
    id: Id = Field(default_factory=new_id)
    kind: Kind = "module"
    phase: Phase | None = Field(default="preparation", description="Null outside a module.")
    night: int = Field(default=1, ge=0, description="Each preparation or rest begun is a night.")
    own_dice: bool = False

    @property
    def exclusive(self) -> bool:
        return self.kind == "module"


def begin(opening: Opening) -> Scene:
    if opening.kind != "module":
        return Scene(kind=opening.kind, phase=None, night=0)
    night = 1 if opening.phase == "preparation" else 0
    return Scene(phase=opening.phase, night=night, own_dice=opening.own_dice)
