"""Refusals and invalid input, put into the reader's language."""

from collections.abc import Callable
from typing import Any

from django.http import JsonResponse
from django.utils.translation import gettext as translate
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from endpoints.files import MB
from rules.refusals import BadInput, Refusal
from rules.refusals import gettext_noop as _

MAX_ERRORS = 50

_WHOLE_NUMBER = _("Enter a whole number.")
_OBJECT = _("This must be an object.")
_MESSAGES = {
    "missing": _("This is required."),
    "string_too_short": _("This is required."),
    "string_too_long": _("Too long: the limit is %(max_length)s characters."),
    "too_long": _("Too many: the limit is %(max_length)s."),
    "extra_forbidden": _("There is no such field."),
    "greater_than_equal": _("The least allowed is %(ge)s."),
    "less_than_equal": _("The most allowed is %(le)s."),
    "literal_error": _("Choose one of these: %(expected)s."),
    "int_type": _WHOLE_NUMBER,
    "int_parsing_size": _WHOLE_NUMBER,
    "bool_type": _("This must be true or false."),
    "string_type": _("This must be text."),
    "string_pattern_mismatch": _("This is not a valid id."),
    "list_type": _("This must be a list."),
    "dict_type": _OBJECT,
    "model_type": _OBJECT,
}


class NotLoggedIn(Refusal):
    status = 401

    def __init__(self) -> None:
        super().__init__("not_logged_in", _("Log in, or send a valid token."))


class WrongLogin(Refusal):
    status = 401


class TooLarge(Refusal):
    status = 413

    def __init__(self, limit: int = MB, field: str | None = None) -> None:
        message = _("Too large: the limit is %(limit)s MB.")
        super().__init__("too_large", message, field=field, limit=limit // MB)


class TooFast(Refusal):
    status = 429


class WrongMethod(Refusal):
    status = 405

    def __init__(self) -> None:
        super().__init__("method_not_allowed", _("This address does not take that method."))


class Unreadable(BadInput):
    def __init__(self) -> None:
        super().__init__("invalid", _("The request could not be read."))


class Invalid(BadInput):
    """Input of the wrong shape, with a message for each field."""

    def __init__(self, error: ValidationError, at: str, name_of: Callable[[str], str]) -> None:
        self.errors: dict[str, list[str]] = {}
        for problem in error.errors()[:MAX_ERRORS]:
            cause = problem.get("ctx", {}).get("error")
            place = [at, *map(str, problem["loc"]), getattr(cause, "field", None)]
            name = name_of(".".join(filter(None, place)))
            self.errors.setdefault(name, []).append(_explain(problem))
        if whole := self.errors.pop("", None):
            super().__init__("invalid", "%(reason)s", reason=whole[0])
        else:
            super().__init__("invalid", _("Some fields need correcting."))


def _explain(problem: ErrorDetails) -> str:
    limits: dict[str, Any] = dict(problem.get("ctx", {}))
    if isinstance(cause := limits.get("error"), Refusal):
        return sentence(cause)
    if "expected" in limits:
        limits["expected"] = limits["expected"].replace(" or ", ", ")
    return translate(_MESSAGES.get(problem["type"], _("This value is not allowed."))) % limits


def sentence(refusal: Refusal) -> str:
    return translate(refusal.message) % refusal.values


def one_sentence(refusal: Refusal) -> str:
    """For a reader who has no fields to see errors beside."""
    by_field = refusal.errors if isinstance(refusal, Invalid) else {}
    return next(iter(by_field.values()), [sentence(refusal)])[0]


def error_body(refusal: Refusal) -> dict[str, Any]:
    body: dict[str, Any] = {"code": refusal.code, "detail": sentence(refusal), **refusal.extra}
    if isinstance(refusal, Invalid) and refusal.errors:
        body["errors"] = refusal.errors
    elif refusal.field:
        body["errors"] = {refusal.field: [body["detail"]]}
    return body


def error_response(refusal: Refusal) -> JsonResponse:
    """For views and middleware outside DRF. It is what the API's exception handler would give."""
    response = JsonResponse(
        error_body(refusal), status=refusal.status, json_dumps_params={"ensure_ascii": False}
    )
    if refusal.status == 401:
        response["WWW-Authenticate"] = "Bearer"
    if "retry_after" in refusal.extra:
        response["Retry-After"] = refusal.extra["retry_after"]
    return response
