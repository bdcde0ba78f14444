"""Tokens that may only read, or only work in one campaign. What is not known to fit is refused."""

from collections.abc import Callable, Iterator
from typing import Any

from accounts.models import Token
from endpoints.answers import Listing
from endpoints.operations import Operation
from rules.refusals import Forbidden, NotFound
from rules.refusals import gettext_noop as _
from sessions.core.feature import merged
from sessions.core.models import Campaign, Event, GameSession, Seat
from sessions.core.shown import ShownCampaign, ShownCharacter

# For each id that a path can hold: whose it is, and the field that names its campaign.
# A feature adds its own in `path_ids`.
_CAMPAIGN_OF: dict[str, tuple[Any, str]] = {
    "campaign_id": (Campaign, "id"),
    "character_id": (Seat, "campaign_id"),
    "session_id": (GameSession, "campaign_id"),
    "event_id": (Event, "journal_id"),
}


def within_limits(
    token: Token, operation: Operation, raw: Any, ids: dict[str, str], run: Callable[[], Any]
) -> Any:
    """Run the operation if the token's limits allow it, and cut its answer down to them."""
    limited = token.read_only or token.campaign is not None
    # A public operation rests on a password or an invite, not on the token.
    if not limited or operation.public or operation.tokens == "any":
        return run()
    if operation.credentials or operation.tokens == "unlimited":
        raise Forbidden("token_scope", _("This takes a token with no limits."))
    if token.read_only and (operation.writes or operation.tokens == "writing"):
        raise Forbidden("token_scope", _("This token can only read."))
    if token.campaign and operation.tokens != "trimmed":
        campaigns = list(_campaigns(raw, ids))
        if not campaigns:
            raise Forbidden("token_scope", _("This token works only inside its campaign."))
        if any(campaign != token.campaign for campaign in campaigns):
            raise NotFound
    return _trim(run(), token)


def _campaigns(raw: Any, ids: dict[str, str]) -> Iterator[object]:
    """The campaign of each thing that the request names, or None for a thing that has none."""
    known = _CAMPAIGN_OF | merged("path_ids")
    for name in ids.keys() & known.keys():
        model, field = known[name]
        yield model.objects.filter(pk=ids[name]).values_list(field, flat=True).first()
    if isinstance(raw, dict) and (named := raw.get("campaign")):
        yield named[-1] if isinstance(named, list) else named  # A query's values are lists.


def _trim(answer: Any, token: Token) -> Any:
    if isinstance(answer, Listing):
        results = [_trim(item, token) for item in answer.results if _within(item, token)]
        return answer.model_copy(update={"results": results})
    if isinstance(answer, ShownCampaign) and token.read_only:
        return answer.model_copy(update={"invite_code": None})
    return answer


def _within(item: object, token: Token) -> bool:
    if isinstance(item, ShownCampaign):
        return token.campaign in (None, item.id)
    return not isinstance(item, ShownCharacter) or token.campaign in (None, item.campaign)
