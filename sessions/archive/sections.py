"""A feature's own file in the archive."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from rules.upgrades import Fields
from sessions.archive.rows import Row
from sessions.core.feature import features

if TYPE_CHECKING:
    from sessions.archive.exporter import Exporter
    from sessions.archive.importer import Importer

RowT = TypeVar("RowT", bound=Row)


class Section(ABC, Generic[RowT]):
    row: type[RowT]
    # The version of the archive in which it appeared. Older archives are not asked for it.
    since: ClassVar[int] = 1
    # Lower is written and read first. A row may point only to rows of earlier sections.
    order: ClassVar[int] = 100

    @abstractmethod
    def write(self, exporter: "Exporter") -> Iterable[Fields]:
        """The rows that `exporter.viewer` may see."""

    @abstractmethod
    def read(self, importer: "Importer", row: RowT) -> None:
        """Check a row against those before it, and add its unsaved models to `importer.stage`."""

    def make_up(self, importer: "Importer") -> None:
        """For an archive from before `since`: add what that version kept elsewhere."""

    def attachments(self, exporter: "Exporter") -> Iterable[tuple[str, bytes]]:
        """More files, by name, that are compressed already. `importer.zipped` reads them."""
        return ()


def sections() -> list[Section[Any]]:
    listed = (section() for feature in features() for section in feature.archive)
    return sorted(listed, key=lambda section: section.order)
