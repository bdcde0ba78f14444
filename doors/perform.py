"""What both doors do with a request: check the login and the limits, and run it once."""

import hashlib
import json
from datetime import timedelta
from typing import Any

from django.utils import timezone

from doors.errors import NotLoggedIn
from doors.limits import WRITES
from doors.models import Receipt
from doors.operations import Call, Operation
from doors.writes import writing
from rules.refusals import Refusal
from rules.refusals import gettext_noop as _
from rules.values import Value

RECEIPT_LIFE = timedelta(days=1)


def admit(operation: Operation, call: Call) -> None:
    if call.request.user.is_authenticated:
        if operation.writes:
            WRITES.spend(call.user.pk)
    elif not operation.public:
        raise NotLoggedIn


def perform(operation: Operation, call: Call, raw: Any, ids: dict[str, str]) -> Any:
    whole = operation.complete(call, raw, ids) if operation.complete else raw
    asked = call.parse(operation.input, whole)
    if not operation.writes or operation.credentials:
        return operation.run(call, asked, **ids)
    with writing():
        if key := call.request.headers.get("Idempotency-Key"):
            return _once(operation, call, asked, ids, key, _digest([operation.name, ids, raw]))
        return operation.run(call, asked, **ids)


def _once(
    operation: Operation, call: Call, asked: Value, ids: dict[str, str], key: str, fingerprint: str
) -> Any:
    Receipt.objects.filter(at__lt=timezone.now() - RECEIPT_LIFE).delete()
    # The receipt goes in first, so that a twin request waits on its unique key for this one to end.
    receipt, first = Receipt.objects.get_or_create(
        user=call.user, key=_digest(key), defaults={"fingerprint": fingerprint}
    )
    if receipt.fingerprint != fingerprint:
        raise Refusal("key_reused", _("This Idempotency-Key was used for a different request."))
    if not first:
        return operation.answer and operation.answer.model_validate_json(receipt.answer)
    answer = operation.run(call, asked, **ids)
    if answer is not None:
        receipt.answer = answer.model_dump_json()
        receipt.save(update_fields=["answer"])
    return answer


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
