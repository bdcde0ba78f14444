"""The cover in a campaign's archive."""

from collections.abc import Iterator

from characters.models import portrait_digest
from characters.portraits import restore_portrait
from characters.saved_files import reading
from rules.upgrades import Fields
from sessions.archive.exporter import Exporter
from sessions.archive.importer import Importer
from sessions.archive.rows import Row, require
from sessions.archive.sections import Section
from sessions.covers.models import SIDE, Cover
from sessions.covers.operations import Pitch, cover_of, image_of

PICTURE = "cover.webp"


class CoverRow(Row):
    file = "cover.jsonl"
    models = [Cover]

    pitch: Pitch
    picture: bool


class CoverSection(Section[CoverRow]):
    row = CoverRow
    since = 2
    _met = False

    def write(self, exporter: Exporter) -> Iterator[Fields]:
        cover = cover_of(exporter.campaign.id)
        if cover.pitch or cover.picture:
            yield {"pitch": cover.pitch, "picture": bool(cover.picture)}

    def attachments(self, exporter: Exporter) -> Iterator[tuple[str, bytes]]:
        if image := image_of(exporter.campaign.id):
            yield PICTURE, image

    def read(self, importer: Importer, row: CoverRow) -> None:
        require(not self._met, "pitch")
        self._met = True
        cover = Cover(campaign_id=importer.campaign.id, pitch=row.pitch)
        if row.picture:
            with reading(PICTURE):
                image = restore_portrait(importer.zipped.read(PICTURE), SIDE)
            cover.image, cover.picture = image, portrait_digest(image)
        importer.stage.add(cover)
