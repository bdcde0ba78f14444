"""The record in which a subject says what it adds. The lower floors and the screens read only this.

docs/adding-a-feature.md walks through one.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils.module_loading import import_string

from rules.system import System
from rules.upgrades import Convert, Fields
from rules.values import Value

if TYPE_CHECKING:
    from contextlib import AbstractAsyncContextManager

    from django.db.models import Model
    from django.urls import URLPattern

    from endpoints.operations import Operation
    from sessions.archive.exporter import Exporter
    from sessions.archive.sections import Section
    from sessions.core.changes import Change
    from sessions.core.finding import Found, Search
    from sessions.core.models import Event, GameSession, Seat
    from sessions.core.roles import Viewer
    from sessions.core.waiting import Tables, Waiting


@dataclass(frozen=True)
class Region:
    """A template that is drawn wherever a page has `{% regions "SLOT" %}`."""

    slot: str
    template: str
    # (screen) -> what the template gets beside the page's own context. It runs once for a drawing.
    context: Callable[[Any], Mapping[str, Any]] | None = None
    # Lower comes first in the slot.
    order: int = 100
    # The topics that make it stale. On a sheet, only those about its character count.
    shows: Collection[str] = ()


@dataclass(frozen=True)
class Stale:
    """What an event changes on open pages, beside the log, for those who know of its secret."""

    # Such as "clocks", or "sheet:ID" for one character's.
    topics: Collection[str] = ()
    everything: bool = False
    # Those who do not know of its secret see a change too.
    despite_secret: bool = False


EVERYTHING = Stale(everything=True, despite_secret=True)


@dataclass(frozen=True)
class Inbox:
    """A source of what waits for a user."""

    find: Callable[["Tables"], Iterable["Waiting"]]
    # The topics that may change it, beside any write that redraws whole pages.
    shows: Collection[str] = ()


@dataclass(frozen=True)
class Part:
    """A kind of thing that events change. An event's `changes` name it in `part`."""

    # (id, the fields as they were, viewer). It may refuse, or raise a ValidationError.
    restore: Callable[[str, dict[str, Any], "Viewer"], None]
    # The kind of id that it has in an archive. Those of a "character" go to its sheet's readers.
    of: str
    # (system, field, value) -> the value, if an imported event may hold it for `restore` to write.
    check: Callable[[System, str, Any], Any]
    # The change as an archive's maker may see it, or None to leave it out.
    export: Callable[["Exporter", "Change"], "Change | None"] = lambda exporter, change: change
    # (id) -> its fields as they are now. With this, its lists of rows are undone row by row.
    read: Callable[[str], dict[str, Any]] | None = None
    # (all its fields, a list now, that list to be). It may refuse rows that were never together.
    refuse_mix: Callable[[dict[str, Any], Any, Any], None] = lambda fields, now, then: None
    # It only goes along with an event's other changes, as a price does with what it bought.
    attached: bool = False


@dataclass(frozen=True, kw_only=True)
class FeatureUpgrade:
    """How a subject's data in the log and in archives differs from the version before."""

    # By action.
    results: Mapping[str, Convert] = field(default_factory=dict)
    # By part. It gets only the fields that an event changed.
    changes: Mapping[str, Convert] = field(default_factory=dict)
    # By the name of a file in the archive.
    rows: Mapping[str, Convert] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Feature:
    operations: Sequence["Operation"] = ()
    # For each id of its own in an operation's path: the model, and its field for the campaign.
    path_ids: Mapping[str, tuple[type["Model"], str]] = field(default_factory=dict)
    pages: Sequence["URLPattern"] = ()
    regions: Sequence[Region] = ()
    # By an action or its first word. An event that has none makes every page stale.
    stale: Mapping[str, Stale | Callable[["Event"], Stale]] = field(default_factory=dict)
    # Live regions that need less than their page's context, by kind: (update, *arguments) -> HTML,
    # or None if it is not stale.
    redraw: Mapping[str, Callable[..., str | None]] = field(default_factory=dict)
    inbox: Sequence[Inbox] = ()
    # Each gives the things of its own that a search matches, as the searcher may see them.
    search: Sequence[Callable[["Search"], Iterable["Found"]]] = ()
    # Under the lock: a character is about to get another name.
    on_renaming: Callable[["Seat", str], None] = lambda seat, name: None
    # Under the lock: a character is about to leave its campaign, or has been archived.
    on_leaving: Callable[["Seat"], None] = lambda seat: None
    # Under the lock: this GM has opened a session.
    on_opening: Callable[["GameSession", "Viewer"], None] = lambda session, viewer: None

    # By the first word of its events' actions: the template with a partial for each second word.
    entries: Mapping[str, str] = field(default_factory=dict)
    # The shape of each result that code reads, by action. An import checks it.
    results: Mapping[str, type[Value]] = field(default_factory=dict)
    # By action: (result, sights) -> the result as a viewer may see it. For each of the event's
    # characters, a sight says whether they read its sheet, or is None if it is hidden from them.
    seen: Mapping[str, Callable[[Fields, Sequence[bool | None]], Fields]] = field(
        default_factory=dict
    )
    # Actions that list characters, none of whom did it. The log names the actor alone.
    collective: Collection[str] = ()
    # Actions, or their first words, that are no part of the story. The log folds a run of them.
    bookkeeping: Collection[str] = ()
    # The first words of actions that spectators see, beside public rolls and notes.
    spectated: Collection[str] = ()
    undo: Mapping[str, Part] = field(default_factory=dict)

    archive: Sequence[type["Section[Any]"]] = ()
    # Models and fields that archives leave out, such as "chat.Line" or "play.Clock.campaign".
    not_archived: Collection[str] = ()
    # By the version that each leads to.
    upgrades: Mapping[int, FeatureUpgrade] = field(default_factory=dict)

    # What runs beside the requests in each worker.
    services: Sequence[Callable[[], "AbstractAsyncContextManager[None]"]] = ()


@cache
def features() -> list[Feature]:
    return [import_string(f"{package}.feature.FEATURE") for package in settings.FEATURES]


@cache
def merged(name: str) -> dict[str, Any]:
    """One of the records' mappings, from all of them."""
    whole: dict[str, Any] = {}
    for feature in features():
        if twice := whole.keys() & getattr(feature, name).keys():
            raise ImproperlyConfigured(f"Two features have {', '.join(twice)} in `{name}`.")
        whole |= getattr(feature, name)
    return whole


def part_named(name: str) -> Part:
    part: Part = merged("undo")[name]
    return part


def stale_after(event: "Event") -> Stale:
    declared = merged("stale")
    stale = declared.get(event.action) or declared.get(event.action.partition(".")[0], EVERYTHING)
    return stale if isinstance(stale, Stale) else stale(event)
