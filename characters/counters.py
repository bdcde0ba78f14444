"""Named counters, which any character can have beside its sheet."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.refusals import BadInput
from rules.refusals import gettext_noop as _
from rules.values import Item, Name

MAX_COUNT = 10**9

Count = Annotated[int, Field(ge=-MAX_COUNT, le=MAX_COUNT)]
Maximum = Annotated[int, Field(ge=1, le=MAX_COUNT)]


class Counter(Item):
    name: Name
    value: Count = 0
    maximum: Maximum | None = None

    @model_validator(mode="after")
    def _within_its_maximum(self) -> Self:
        if self.maximum is not None and self.value > self.maximum:
            raise BadInput(
                "invalid", _("The most allowed is %(le)s."), field="value", le=self.maximum
            )
        return self
