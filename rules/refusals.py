"""The ways to say no. Each has a stable code and a sentence that its reader gets translated."""

from typing import Any


def gettext_noop(message: str) -> str:
    """Mark a sentence for the catalogue. It is translated later, when its reader is known."""
    return message


class Refusal(Exception):
    """A rule, or the state of the table, forbids this now."""

    status = 409

    def __init__(
        self,
        code: str,
        message: str,
        *,
        field: str | None = None,
        extra: dict[str, Any] | None = None,
        **values: object,
    ) -> None:
        super().__init__(code)
        self.code = code
        self.message = message
        self.field = field
        self.extra = extra or {}
        self.values = values


class BadInput(Refusal, ValueError):
    """The request makes no sense. As a ValueError, it can be raised from a model's validator."""

    status = 400


class Forbidden(Refusal):
    """The caller can see the thing, but it is not theirs to do."""

    status = 403


class NotFound(Refusal):
    """The thing is missing or hidden, and the caller must not learn which."""

    status = 404

    def __init__(self) -> None:
        super().__init__(
            "not_found", gettext_noop("There is nothing here, or it is not yours to see.")
        )
