"""Pages in a campaign's archive, with their secret texts, pins and pictures."""

from collections.abc import Iterator
from itertools import islice
from typing import Annotated

from pydantic import AfterValidator, Field

from characters.portraits import restore_portrait
from characters.saved_files import reading
from rules.upgrades import Fields
from rules.values import MAX_ITEMS, MAX_NAME, LongText, Name, Value
from sessions.archive.exporter import Exporter
from sessions.archive.importer import Importer
from sessions.archive.rows import Key, Moment, Row, require
from sessions.archive.sections import Section
from sessions.core.log import BATCH
from sessions.gm_notes.archive import InnerNotes, notes_of_row, write_notes
from sessions.wiki.library import Library
from sessions.wiki.models import Kind, Link, Page, Picture, Pin
from sessions.wiki.pictures import (
    MAX_BYTES,
    MAX_PICTURES,
    SIDE,
    image_of,
    picture_from,
    pictures_of,
)
from sessions.wiki.shown import show_pages
from sessions.wiki.syntax import MAX_LINKS, key_of, keys_in, refuse_many_links

PictureName = Annotated[str, Field(pattern=r"^[0-9a-f]{20}$")]


class Renamed(Value):
    """A link whose page or character has another name now."""

    key: Annotated[str, Field(max_length=MAX_NAME)]
    target: Key


class PageRow(Row):
    file = "pages.jsonl"
    models = [Page]

    id: Key
    author: Key | None = None
    by_gm: bool
    title: Name
    kind: Kind = "other"
    text: Annotated[LongText, AfterValidator(refuse_many_links)] = ""
    for_table: bool = False
    created: Moment
    edited: Moment
    notes: InnerNotes = []
    pins: list[Key] = Field(default=[], max_length=MAX_ITEMS, description="Plans and sessions.")
    pictures: list[PictureName] = Field(default=[], max_length=MAX_PICTURES)
    renamed: list[Renamed] = Field(default=[], max_length=2 * MAX_LINKS)


def _file_of(page_id: str, name: str) -> str:
    return f"pictures/{page_id}/{name}.webp"


def _library(exporter: Exporter) -> Library:
    return Library(exporter.campaign.id, exporter.viewer)


class PageSection(Section[PageRow]):
    row = PageRow
    since = 3
    order = 110

    def write(self, exporter: Exporter) -> Iterator[Fields]:
        library = exporter.read(_library)
        pages = library.readable.select_related("author").order_by("key", "id").iterator(BATCH)
        while batch := list(islice(pages, BATCH)):
            for page, shown in zip(batch, show_pages(batch, library), strict=True):
                exporter.mention_people(page.author_id)
                yield PageRow.of(
                    page,
                    text=shown.text,
                    notes=write_notes(exporter, page.id, shared=library.runs(page.id)),
                    pins=shown.pins[-MAX_ITEMS:],
                    pictures=[picture.name for picture in pictures_of(page, library)],
                    renamed=[
                        {"key": key, "target": to.id}
                        for key, to in sorted(shown.links.items())
                        if key != key_of(to.title)
                        and (to.kind == "page" or to.id in exporter.readable)
                    ][: 2 * MAX_LINKS],
                )

    def attachments(self, exporter: Exporter) -> Iterator[tuple[str, bytes]]:
        library = exporter.read(_library)
        illustrated = Picture.objects.filter(page__campaign=exporter.campaign).values("page")
        for page in library.readable.filter(id__in=illustrated).order_by("id").iterator(BATCH):
            for picture in pictures_of(page, library):
                yield _file_of(page.id, picture.name), image_of(picture)

    def read(self, importer: Importer, row: PageRow) -> None:
        """Chosen readers are members, who do not come along. Their pages are then the GM's."""
        ids, stage = importer.ids, importer.stage
        importer.once(row, "id")
        page = Page(
            **row.pick("by_gm", "title", "kind", "text", "for_table", "created", "edited"),
            id=self._id_of(importer, row.id),
            campaign_id=importer.campaign.id,
            author_id=ids.of(row.author, "author", "person"),
        )
        page.index()
        stage.add(page, *notes_of_row(importer, page.id, row.notes))
        bound = {each.key: self._id_of(importer, each.target, "character") for each in row.renamed}
        for secret, text in [(False, row.text), (True, "\n".join(n.text for n in row.notes))]:
            for key in sorted(keys_in(text)):
                stage.add(Link(page_id=page.id, secret=secret, key=key, target=bound.get(key, "")))
        for game in dict.fromkeys(row.pins):
            field = "plan_id" if ids.is_a(game, "plan") else "session_id"
            stage.add(Pin(page_id=page.id, **{field: ids.of(game, "pins", "plan", "session")}))
        require(len(set(row.pictures)) == len(row.pictures), "pictures")
        for name in row.pictures:
            with reading(file := _file_of(row.id, name)):
                image = restore_portrait(importer.zipped.read(file), SIDE, MAX_BYTES)
            stage.add(picture_from(image, page.id, name, stage.importer))

    def _id_of(self, importer: Importer, old: str, *or_kinds: str) -> str:
        """A link may name a page before that page's own row."""
        ids, kinds = importer.ids, ["page", *or_kinds]
        return ids.of(old, "id", *kinds) if ids.is_a(old, *kinds) else ids.add(old, "page")
