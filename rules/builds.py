"""A character's build: what it is made of, as against the state that it is in."""

import json
from typing import Annotated, Literal

from pydantic import Field

from rules.values import MAX_NAME, Id, Value

Text = Annotated[str, Field(max_length=1000)]


class Piece(Value):
    """One thing of a build, as a GM would read it: "Brawl 3 (throws)"."""

    word: Id | Literal[""] = Field(default="", description="A key of the system's words.")
    name: str = Field(default="", max_length=MAX_NAME, description="In place of the word.")
    value: int | None = None
    note: Text = ""
    marks: list[Id] = Field(default=[], max_length=5, description="More keys of its words.")


# By keys that outlast a renaming, such as the ids of rows.
Build = dict[str, Piece]


class Difference(Value):
    key: Text
    was: Piece | None
    now: Piece | None


def differences_of(before: Build, after: Build) -> list[Difference]:
    pairs = ((key, before.get(key), after.get(key)) for key in before | after)
    return [Difference(key=key, was=was, now=now) for key, was, now in pairs if was != now]


def whole_sheet(sheet: Value) -> Build:
    """For a system that does not say: every field counts."""
    texts = {name: json.dumps(value) for name, value in sheet.model_dump(mode="json").items()}
    return {
        f"{name} {at}": Piece(name=name, note=text[at : at + 1000])
        for name, text in texts.items()
        for at in range(0, len(text), 1000)
    }
