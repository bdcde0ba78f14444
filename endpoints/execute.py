"""Running an operation for any caller: its login, its limits, its input, and once for a key."""

import hashlib
import json
from collections.abc import Callable
from contextlib import AbstractContextManager
from contextvars import ContextVar
from datetime import timedelta
from functools import partial
from io import BytesIO
from typing import IO, Any

from django.conf import settings
from django.utils import timezone
from django.utils.module_loading import import_string

from endpoints.errors import NotLoggedIn, TooLarge
from endpoints.files import FIELD, digest_of, size_of
from endpoints.forms import FormFields, FormReader
from endpoints.joins import Join
from endpoints.limits import WRITES
from endpoints.models import Receipt
from endpoints.operations import Actor, Call, Operation
from endpoints.writes import hold, writing
from rules.refusals import BadInput, Refusal
from rules.refusals import gettext_noop as _

RECEIPT_LIFE = timedelta(days=1)
_RECEIPT = Join(Receipt)

File = AbstractContextManager[IO[bytes]]

# Whether the operation that is running came from a page, for code that is not given its `Call`.
on_page = ContextVar("on_page", default=False)


def execute(
    actor: Actor,
    operation: Operation,
    input: Any,
    key: str | None = None,
    *,
    ids: dict[str, str] | None = None,
    file: File | None = None,
) -> Any:
    """Give the operation's answer, or raise a `Refusal`.

    `input` is JSON, or `FormFields`. `ids` are those in the operation's path. A write that repeats
    a `key` gets the first answer, and does nothing twice.
    """
    ids = ids or {}
    require_login(actor, operation)
    if actor.user and operation.writes:
        WRITES.spend(actor.user.pk)
    run = partial(_validate_and_run, actor, operation, input, key, file, ids)
    outer = on_page.set(actor.from_page)
    try:
        if actor.token is None:
            return run()
        return import_string(settings.TOKEN_LIMITS)(actor.token, operation, input, ids, run)
    finally:
        on_page.reset(outer)


def require_login(actor: Actor, operation: Operation) -> None:
    if actor.user is None and not (operation.public or operation.admits(actor)):
        raise NotLoggedIn


def _validate_and_run(
    actor: Actor,
    operation: Operation,
    raw: Any,
    key: str | None,
    file: File | None,
    ids: dict[str, str],
) -> Any:
    call = Call(actor, FormReader() if isinstance(raw, FormFields) else None)
    whole = operation.complete(call, raw, ids) if operation.complete else raw
    run = partial(operation.run, call, call.parse(operation.input, whole), **ids)
    if operation.takes is None:
        return _commit(operation, call, run, key, [ids, raw])
    with file or BytesIO() as upload:
        if not (size := size_of(upload)):
            raise BadInput("no_file", _("Choose a file that is not empty."), field=FIELD)
        if size > operation.takes.limit:
            raise TooLarge(operation.takes.limit, FIELD)
        asked = [ids, raw, digest_of(upload)]
        run = partial(run, upload=operation.takes.read(upload))
        return _commit(operation, call, run, key, asked)


def _commit(
    operation: Operation, call: Call, run: Callable[[], Any], key: str | None, asked: list[Any]
) -> Any:
    if not operation.writes or operation.credentials:
        return run()
    with writing(logged=operation.logged):
        if key:
            return _once(operation, call, run, key, _digest([operation.name, *asked]))
        return run()


def _once(
    operation: Operation, call: Call, run: Callable[[], Any], key: str, fingerprint: str
) -> Any:
    Receipt.objects.filter(at__lt=timezone.now() - RECEIPT_LIFE).delete()
    whose = {"user_id": call.user.pk, "key": _digest(key)}
    hold(_digest(whose))  # A twin request waits here for this one to end.
    if receipt := _RECEIPT.one(**whose):
        if receipt.fingerprint != fingerprint:
            raise Refusal("key_reused", _("This Idempotency-Key was used for a different request."))
        return operation.answer.model_validate_json(receipt.answer) if receipt.answer else None
    answer, kept = run(), ""
    # A page that only redraws itself needs no answer, and that may hold a sheet three times.
    if answer is not None and (operation.page_reply or not call.actor.from_page):
        kept = answer.model_dump_json(exclude_computed_fields=True)
    Receipt.objects.create(**whose, fingerprint=fingerprint, answer=kept)
    return answer


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
