"""What the log says when a sheet is set right outside the rules."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

from rules.results import Result
from rules.values import Value


class CorrectedField(Value):
    field: str
    before: bool | int | float | str | None
    after: bool | int | float | str | None


class Corrected(Result):
    fields: list[CorrectedField]

    @classmethod
    def among(
        cls, names: Iterable[str], before: Mapping[str, Any], after: Mapping[str, Any]
    ) -> Self:
        """Those of the named fields that have changed."""
        changed = [name for name in names if before[name] != after[name]]
        return cls(
            fields=[CorrectedField(field=n, before=before[n], after=after[n]) for n in changed]
        )
