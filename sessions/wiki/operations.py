"""Writing pages, reading them, and removing them."""

from typing import Annotated, Any, Literal
from urllib.parse import urlencode

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from pydantic import (
    AfterValidator,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from characters.markup import Markdown
from characters.versions import Version, keep_version
from endpoints.answers import Listing
from endpoints.operations import Call, operation
from endpoints.writes import notify
from rules.refusals import BadInput, Refusal
from rules.refusals import gettext_noop as _
from rules.values import MAX_ITEMS, Ids, Line, LongText, Name, Value, refuse_stale
from sessions.core.access import chosen_members, find_campaign, find_seat
from sessions.core.journal import lock_campaign
from sessions.core.models import Seat
from sessions.core.roles import Viewer
from sessions.gm_notes.models import GmNote
from sessions.gm_notes.operations import NoteEdit, write_note
from sessions.versions.models import CampaignTextVersion
from sessions.versions.operations import versions_of
from sessions.wiki.library import Library, find_page, lock_page, wake
from sessions.wiki.links import Target, backlinks, bind, relink
from sessions.wiki.models import TEXT, Kind, Page
from sessions.wiki.pictures import copy_pictures
from sessions.wiki.shown import ShownPage, show_page, show_pages
from sessions.wiki.syntax import key_of, linkable, refuse_many_links

SUGGESTED = 8


def _readers(given: Any, check: ValidatorFunctionWrapHandler) -> Any:
    # A form sends a list: its choice of `gm` or `table`, and then whoever is ticked.
    if isinstance(given, list) and given[:1] == ["gm"]:
        given = given[1:]
    try:
        return check("table" if given == ["table"] else given)
    except ValidationError:
        raise BadInput("invalid", _("Give gm, table, or a list of users' ids.")) from None


Text = Annotated[Markdown, AfterValidator(refuse_many_links)]
Readers = Annotated[Ids | Literal["gm", "table"], WrapValidator(_readers)]
READERS = "Beside its author and the GM: nobody, the table, or these users."


class NewPage(Value):
    title: Name
    kind: Kind = "other"
    text: Text = ""
    gm_text: Text | None = Field(default=None, description="No player ever sees it. GM only.")
    readers: Readers = Field(default="gm", description=READERS)


class PageEdit(Value):
    title: Name | None = None
    kind: Kind | None = None
    text: Text | None = None
    gm_text: Text | None = None
    gm_text_shared: bool | None = Field(default=None, description="Let the other GMs read yours.")
    readers: Readers | None = Field(default=None, description=READERS)
    unbind: Name | None = Field(
        default=None, description="Links by this name stop following what was renamed from it."
    )
    base: LongText | None = Field(
        default=None, description="What `text` held before; without it, `gm_text` or else `title`."
    )


class Shelf(Value):
    kind: Kind | None = None
    removed: bool = Field(default=False, description="Those that you could restore instead.")
    skip: int = Field(default=0, ge=0, le=10**9)

    def of(self, library: Library) -> QuerySet[Page]:
        pages = library.removed if self.removed else library.readable
        return (pages.filter(kind=self.kind) if self.kind else pages).order_by("key", "id")


class Beginning(Value):
    q: Line = ""


class Removal(Value):
    for_good: bool = Field(default=False, description="With all that it holds. GM only.")


def set_readers(page: Page, readers: list[str] | str, library: Library) -> None:
    before = library.readers_of(page)
    users = [] if isinstance(readers, str) else readers
    page.chosen.set(chosen_members(page.campaign_id, users, "readers"))
    page.for_table = readers == "table"
    page.save(update_fields=["for_table"])
    wake(before | (after := library.readers_of(page)))
    page.showings.exclude(member__user__in=after).delete()


def _rewrite(call: Call, page: Page, text: str, library: Library) -> None:
    which = {"campaign_id": page.campaign_id, "subject_id": page.id, "field": TEXT}
    keep_version(CampaignTextVersion.objects.all(), page.text, text, call.user, **which)
    copy_pictures(page, text, library)
    page.text, page.edited = text, timezone.now()
    page.save()
    # At every pause in typing, so only the screens that show this page are drawn again.
    notify(page.id)
    if relink(page, text):
        wake(library.readers_of(page))


def _rewrite_secret(call: Call, page: Page, edit: NoteEdit, library: Library) -> None:
    library.require_runs(page)
    copy_pictures(page, edit.text or "", library)
    write_note(call, edit, page.campaign_id, page.id, library.viewer)
    notes = GmNote.objects.filter(campaign=page.campaign_id, subject_id=page.id)
    relink(page, *notes.values_list("text", flat=True), secret=True)


def _relabel(page: Page, title: str, kind: str, library: Library) -> None:
    assert library.viewer.roster is not None
    bind(library.viewer.roster, page.id, page.title, title)
    page.title, page.kind, page.edited = title, kind, timezone.now()
    page.save()
    wake(library.readers_of(page))


@operation("POST campaigns/{campaign_id}/pages/", status=201, tag="pages", logged=True)
def create_page(call: Call, asked: NewPage, campaign_id: str) -> ShownPage:
    """Write a page. Any member may."""
    campaign, viewer = lock_campaign(call.user, campaign_id)
    if campaign.pages.count() >= settings.PAGE_LIMIT:
        message = _(
            "A campaign can have %(limit)s pages, removed ones included. "
            "Delete some for good, or ask the server's operator to raise SHIRMA_PAGES."
        )
        raise Refusal("too_many_pages", message, limit=settings.PAGE_LIMIT)
    library, made = Library(campaign.id, viewer), {"title": asked.title, "kind": asked.kind}
    page = campaign.pages.create(**made, author=call.user, by_gm=viewer.gm, edited=timezone.now())
    set_readers(page, asked.readers, library)
    if asked.text:
        _rewrite(call, page, asked.text, library)
    if asked.gm_text:
        _rewrite_secret(call, page, NoteEdit(text=asked.gm_text), library)
    return show_page(page, library)


@operation("PATCH pages/{page_id}/", logged=True)
def edit_page(call: Call, asked: PageEdit, page_id: str) -> ShownPage:
    """Change a page, as its author or a GM. Links to it survive a new title."""
    page, library = lock_page(call.user, page_id)
    based = next(
        (name for name in ("text", "gm_text") if getattr(asked, name) is not None), "title"
    )
    if asked.text not in (None, page.text):
        refuse_stale(asked.base, page.text)
        _rewrite(call, page, asked.text or "", library)
    if asked.gm_text is not None or asked.gm_text_shared is not None:
        base = asked.base if based == "gm_text" else None
        edit = NoteEdit(text=asked.gm_text, shared=asked.gm_text_shared, base=base)
        _rewrite_secret(call, page, edit, library)
    title, kind = asked.title or page.title, asked.kind or page.kind
    if title != page.title and based == "title":
        refuse_stale(asked.base, page.title)
    if (title, kind) != (page.title, page.kind):
        _relabel(page, title, kind, library)
    if asked.readers is not None:
        set_readers(page, asked.readers, library)
    if asked.unbind:
        links = page.links.all() if library.runs(page.id) else page.links.filter(secret=False)
        links.filter(key=key_of(asked.unbind)).update(target="")
        wake(library.readers_of(page))
    return show_page(page, library)


@operation("GET pages/{page_id}/", page="page")
def get_page(call: Call, page_id: str) -> ShownPage:
    """A page that you may read."""
    return show_page(*find_page(call.user, page_id))


@operation("GET campaigns/{campaign_id}/pages/", page="pages", tag="pages")
def list_pages(call: Call, asked: Shelf, campaign_id: str) -> Listing[ShownPage]:
    """The pages that you may read, by title."""
    campaign, viewer = find_campaign(call.user, campaign_id)
    library, end = Library(campaign.id, viewer), asked.skip + MAX_ITEMS
    pages = list(asked.of(library).prefetch_related("author")[asked.skip : end + 1])
    results, request = show_pages(pages[:MAX_ITEMS], library), call.actor.request
    if len(pages) <= MAX_ITEMS:
        return Listing(results=results)
    query = urlencode(asked.model_dump(exclude_defaults=True) | {"skip": end})
    here = request.build_absolute_uri(request.path) if request else ""
    return Listing(results=results, next=f"{here}?{query}")


@operation("GET pages/{page_id}/backlinks/", page="page")
def list_backlinks(call: Call, page_id: str) -> Listing[Target]:
    """The pages that link to this one, in a text that you may read."""
    page, library = find_page(call.user, page_id)
    return Listing(results=backlinks(page.id, page.title, library))


@operation("GET characters/{character_id}/backlinks/", page="sheet", tag="pages")
def list_mentions(call: Call, character_id: str) -> Listing[Target]:
    """The pages that link to a character, in a text that you may read."""
    return Listing(results=mentions_of(*find_seat(call.user, character_id)))


def mentions_of(seat: Seat, viewer: Viewer) -> list[Target]:
    if seat.campaign_id is None:
        return []
    return backlinks(seat.pk, seat.character.name, Library(seat.campaign_id, viewer))


@operation("GET campaigns/{campaign_id}/pages/names/", page="link_names", tag="pages")
def list_link_names(call: Call, asked: Beginning, campaign_id: str) -> Listing[Target]:
    """A few pages and characters whose names hold this, as a link would spell them."""
    campaign, viewer = find_campaign(call.user, campaign_id)
    library, typed = Library(campaign.id, viewer), key_of(asked.q)
    pages = library.readable.filter(key__contains=typed).values_list("id", "title")
    named: list[tuple[Any, str, str]] = [("page", *page) for page in pages]
    named += [("character", pk, n) for pk, n in library.characters.items() if typed in key_of(n)]
    named.sort(key=lambda each: (not key_of(each[2]).startswith(typed), key_of(each[2])))
    return Listing(
        results=[Target(kind=kind, id=pk, title=linkable(n)) for kind, pk, n in named[:SUGGESTED]]
    )


@operation("GET pages/{page_id}/versions/", page="page_versions")
def list_page_versions(call: Call, page_id: str) -> Listing[Version]:
    """Earlier versions of its text (`page`) and of your `gm_note`. For those who may edit it."""
    page, library = find_page(call.user, page_id)
    library.require_may_edit(page)
    versions = versions_of(page.campaign_id, page.id, library.viewer, TEXT)
    return Listing(results=[v for v in versions if v.field == TEXT or library.runs(page.id)])


def _set_removed(page: Page, removed: bool, library: Library) -> None:
    page.removed = removed
    page.save(update_fields=["removed"])
    page.showings.all().delete()
    wake(library.readers_of(page))


@operation("DELETE pages/{page_id}/", logged=True)
def remove_page(call: Call, asked: Removal, page_id: str) -> None:
    """Remove a page, as its author or a GM. It can be restored, unless this is `for_good`."""
    page, library = lock_page(call.user, page_id, or_removed=True)
    _set_removed(page, True, library)
    if asked.for_good:
        about = {"campaign": page.campaign_id, "subject_id": page.id}
        # It may hold a GM's secret text, which is not a player's to destroy.
        library.require_runs(page)
        GmNote.objects.filter(**about).delete()
        CampaignTextVersion.objects.filter(**about).delete()
        page.delete()


@operation("POST pages/{page_id}/restore/", logged=True)
def restore_page(call: Call, page_id: str) -> ShownPage:
    """Bring a removed page back, for the same readers."""
    page, library = lock_page(call.user, page_id, or_removed=True)
    _set_removed(page, False, library)
    return show_page(page, library)
