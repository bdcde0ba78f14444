"""What rows are made of, and those that every archive has. Features add theirs in sections."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Annotated, Any, ClassVar, Literal

from django.db.models import Model
from pydantic import AwareDatetime, Field

from accounts.models import User
from rules.dice import MAX_DICE, Die
from rules.refusals import BadInput
from rules.refusals import gettext_noop as _
from rules.results import Visibility
from rules.upgrades import Fields
from rules.values import Id, Line, Name, Value
from sessions.core.models import Campaign, Event, Prompt, Secret

_FAR = 10**9

# Ids inside results are found by their value, so none may look like an ordinary word.
Key = Annotated[str, Field(pattern=r"^[a-z0-9]{20}$")]
Seq = Annotated[int, Field(ge=1, le=_FAR)]
Number = Annotated[int, Field(ge=-_FAR, le=_FAR)]
Reading = Annotated[list[Number], Field(min_length=2, max_length=2)]
# From 1970, where a computer with no clock of its own starts.
Moment = Annotated[
    AwareDatetime,
    Field(strict=False, ge=datetime(1970, 1, 1, tzinfo=UTC), le=datetime(9001, 1, 2, tzinfo=UTC)),
]
ActionKey = Annotated[str, Field(max_length=80, pattern=r"^[a-z0-9_]+\.[a-z0-9_]+$")]


def require(holds: object, field: str) -> None:
    if not holds:
        raise BadInput("bad_file", _("This does not fit the rest of the file."), field=field)


class Row(Value):
    """One JSON object of an archive: a line of a `.jsonl` file, or all of the manifest."""

    file: ClassVar[str]
    # The models whose fields it holds, under their own names unless `stored_as` gives another.
    models: ClassVar[Sequence[type[Model]]] = ()
    stored_as: ClassVar[Mapping[str, str]] = {}

    @classmethod
    def of(cls, *sources: Model, **given: Any) -> Fields:
        """Its JSON: the fields given, and the rest from the first source that has each."""

        def stored(name: str) -> Any:
            source = next(source for source in sources if hasattr(type(source), name))
            return source.serializable_value(name)

        return {
            name: given[name] if name in given else stored(cls.stored_as.get(name, name))
            for name in cls.model_fields
        }

    def pick(self, *names: str) -> Fields:
        return {name: getattr(self, name) for name in names}


class Manifest(Row):
    file = "campaign.json"
    models = [Campaign]

    format: Literal["shirma.campaign"]
    version: int = Field(ge=1)
    id: Key
    name: Name
    system: Name
    system_format: int = Field(default=1, ge=1, description="Written only when it is above 1.")
    house_rules: dict[str, Any]
    lore: dict[str, Any]
    language: Literal["ru", "en"]
    planned: Moment | None = None
    planned_title: Line = ""
    hand_rolls: bool
    approvals: bool = False
    proofs: bool = False
    created: Moment


class PersonRow(Row):
    file = "people.jsonl"
    models = [User]

    id: Key
    name: Name


class SecretRow(Row):
    file = "secrets.jsonl"
    models = [Secret]

    id: Key
    shared: bool


class AbsentRow(Row):
    """A character that the log names, but whose sheet is not in the archive."""

    file = "absent.jsonl"

    id: Key
    name: Name


class EventCharacter(Value):
    """One of the cast, as it was then."""

    id: Key
    name: Name
    owner: Key | None = None
    secret: Key | None = None


class EventChange(Value):
    part: Id
    of: Key
    field: Id
    before: Any = None
    after: Any = None


class EventPrompt(Row):
    file = "events.jsonl"
    models = [Prompt]

    character: Key
    action: ActionKey
    answer: Seq | None = None
    declined: bool
    closed: bool


class EventRow(Row):
    """Events refer to each other by `seq`, which needs no table of ids in memory."""

    file = "events.jsonl"
    models = [Event]

    seq: Seq
    at: Moment
    action: ActionKey
    actor: Key | None = None
    by_gm: bool = False
    member: Key | None = None
    session: Key | None = None
    scope: Literal["table", "sheet", "gm"]
    kind: Literal["roll", "sheet", "note", "table"]
    visibility: Visibility
    secret: Key | None = None
    hidden_difficulty: bool = False
    cause: Seq | None = None
    label: Line = ""
    cast: list[EventCharacter]
    dice: Annotated[list[Die], Field(max_length=10 * MAX_DICE)]
    hand_rolled: bool = False
    result: dict[str, Any]
    changes: list[EventChange]
    gauges: dict[Key, dict[Id, Reading]]
    prompts: list[EventPrompt]
    undone: bool = False
    revealed: bool = False
