"""A page as the API gives it."""

from collections import defaultdict
from datetime import datetime
from typing import Literal

from pydantic import Field

from endpoints.answers import Answer
from sessions.core.shown import Named
from sessions.gm_notes.operations import ShownNote, show_note
from sessions.wiki.library import CHOSEN, Library
from sessions.wiki.links import Target, leads_from
from sessions.wiki.models import Kind, Page, Pin
from sessions.wiki.syntax import flattened, keys_in


class ShownPage(Answer):
    id: str
    campaign: str
    title: str
    kind: Kind
    text: str = Field(
        description="Markdown. A reader gets only the caption of a link that they cannot follow."
    )
    gm_text: str | None = Field(description="Your own secret text on it. Null for a player.")
    gm_text_shared: bool = Field(description="The other GMs read that.")
    gm_notes: list[ShownNote] = Field(description="The secret texts that other GMs have shared.")
    readers: Literal["gm", "table"] | list[str] = Field(
        description="Of chosen readers, only its editors are told of any but themselves."
    )
    author: Named | None
    edited: datetime = Field(description="When its title or its text last changed.")
    links: dict[str, Target] = Field(description="By each name, in lower case and with no «ё».")
    pins: list[str] = Field(description="The plans and sessions that it is pinned to. For a GM.")
    removed: bool
    may_edit: bool


def _chosen(ids: list[str]) -> dict[str, list[str]]:
    chosen = defaultdict(list)
    rows = CHOSEN.filter(page__in=ids).order_by("member")
    for page_id, user_id in rows.values_list("page", "member__user"):
        chosen[page_id].append(user_id)
    return chosen


def _pins(ids: list[str]) -> dict[str, list[str]]:
    pins = defaultdict(list)
    rows = Pin.objects.filter(page__in=ids).order_by("id")
    for page_id, *games in rows.values_list("page", "session", "plan__session", "plan"):
        pins[page_id].append(next(filter(None, games)))
    return pins


def show_pages(pages: list[Page], library: Library) -> list[ShownPage]:
    """In the same few queries for any number."""
    ids, me = [page.id for page in pages], library.viewer.user_id
    leads, chosen, pins = (
        leads_from(ids, library),
        _chosen(ids),
        _pins([*filter(library.runs, ids)]),
    )
    notes = defaultdict(list)
    for note in library.notes_on(*ids):
        notes[note.subject_id].append(note)

    def show(page: Page) -> ShownPage:
        edits, links = library.may_edit(page), leads[page.id, False]
        own = next((note for note in notes[page.id] if note.author_id == me), None)
        named = keys_in("\n".join(note.text for note in notes[page.id]))
        readers = chosen[page.id] if edits else [me]
        return ShownPage(
            **{name: getattr(page, name) for name in ("id", "title", "kind", "edited", "removed")},
            campaign=page.campaign_id,
            text=page.text if edits else flattened(page.text, links.get),
            gm_text=(own.text if own else "") if library.runs(page.id) else None,
            gm_text_shared=bool(own and own.shared),
            gm_notes=[show_note(note) for note in notes[page.id] if note.text and note != own],
            readers="table" if page.for_table else readers or "gm",
            author=Named(id=page.author.id, name=page.author.name) if page.author else None,
            links={k: target for k, target in leads[page.id, True].items() if k in named} | links,
            pins=pins[page.id],
            may_edit=edits,
        )

    return list(map(show, pages))


def show_page(page: Page, library: Library) -> ShownPage:
    return show_pages([page], library)[0]
