"""The shapes in which events, characters and campaigns go out. visibility.py fills them."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import Field, computed_field

from characters.counters import Counter
from characters.saved_rolls import SavedRoll
from endpoints.answers import Answer, AnyOf
from rules.dice import Die
from rules.results import Result
from rules.systems import RESULTS, SYSTEMS
from sessions.core.contests import Reply
from sessions.core.event_text import remembered_text

AnyResult = Annotated[dict[str, Any], AnyOf([Result, *RESULTS.values()])]
AnySheet = Annotated[dict[str, Any], AnyOf(system.sheet for system in SYSTEMS.values())]
AnyHouseRules = Annotated[dict[str, Any], AnyOf(s.house_rules for s in SYSTEMS.values())]
AnyLore = Annotated[dict[str, Any], AnyOf(system.lore for system in SYSTEMS.values())]
Role = Literal["gm", "player"]


class Named(Answer):
    id: str
    name: str


class ShownChange(Answer):
    character: str
    part: str = Field(
        description="`sheet`, `character`, or with an id as `field`, `counter` or `saved_roll`."
    )
    field: str
    before: Any
    after: Any


class ShownPost(Answer):
    text: str = Field(description="As it now reads. `result` keeps it as it was first written.")
    edited: datetime | None
    rolls: "list[ShownEvent]" = Field(description="Those that it carries and you may see.")
    to: list[Named] = Field(description="Who hears a whisper, beside its author and the GM.")
    waits_for: list[Named]
    may_edit: bool


class ShownEvent(Answer):
    id: str
    seq: int = Field(description="Rises within a campaign. What you may not see leaves a gap.")
    at: datetime
    actor: str | None
    actor_name: str
    by_gm: bool
    member: Named | None = Field(description="The member whom the event is about.")
    characters: list[str]
    character_names: list[str] = Field(description="As they were at the time.")
    session: str | None
    kind: str = Field(description="`roll`, `sheet`, `note` or `table`.")
    visibility: str
    revealed: bool = Field(description="The GM has since shown this secret roll to the table.")
    hidden: bool = Field(description="It is about a character or a clock that was hidden.")
    hidden_difficulty: bool
    action: str
    label: str
    dice: list[Die] | None
    hand_rolled: bool
    result: AnyResult | None
    changes: list[ShownChange] = Field(description="Whole fields, of sheets that you may read.")
    undone: bool
    about: "ShownEvent | None" = Field(description="What this one undoes, reveals or edits.")
    may_undo: bool = Field(description="You may, unless a later event is in the way.")
    may_reveal: bool
    reply: Reply | None = Field(
        default=None,
        description="What came of the roll that this one calls for. For its sides and the GM.",
    )
    post: ShownPost | None = Field(default=None, description="For a note.")

    @computed_field(description="Its one line, in your language.")  # type: ignore[prop-decorator]
    @property
    def text(self) -> str:
        return remembered_text(self)


class ShownSeat(Answer):
    """What anyone who knows of a character may see."""

    id: str
    name: str
    system: str
    owner: str
    owner_name: str
    campaign: str | None
    session: str | None = Field(description="The running session that the character is in.")
    approved: bool
    sent_back: str | None = Field(
        default=None, description="What the GM wants changed. For the owner and the GM."
    )
    archived: bool
    open: bool = Field(description="Fellow players may read the sheet.")
    described: bool = Field(default=False, description="Fellow players may read the description.")
    npc: bool
    group: str | None = Field(
        default=None, description="Shared by non-player characters made together. For GMs."
    )
    hidden: bool = Field(description="Players do not know of the character.")
    shared: bool = Field(description="It is hidden, and the other GMs know of it.")
    portrait: str | None = Field(description="A tag that changes with it. Null if there is none.")


class ShownCharacter(ShownSeat):
    counters: list[Counter] | None
    saved_rolls: list[SavedRoll] | None = None
    description: str | None
    notes: str | None
    sheet: AnySheet | None = Field(description="Null, like the texts, if it is closed to you.")


class Planned(Answer):
    at: datetime
    title: str


class ShownCampaign(Answer):
    id: str
    name: str
    system: str
    role: Role = Field(description="Yours.")
    house_rules: AnyHouseRules
    lore: AnyLore = Field(description="The system's own data, which table actions change.")
    hand_rolls: bool
    approvals: bool = Field(default=False, description="Sheets and builds wait for the GM.")
    proofs: bool = Field(default=False, description="Anyone may open a public roll's link.")
    language: str
    next_session: Planned | None = Field(description="The soonest of its plans.")
    invite_code: str | None = Field(description="The newest invite. Only a GM sees it.")
