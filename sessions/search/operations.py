"""Searching a campaign."""

from collections import defaultdict
from itertools import islice

from pydantic import Field

from endpoints.answers import Listing
from endpoints.operations import Call, operation
from rules.values import Line, Value
from sessions.core.access import find_campaign
from sessions.core.feature import features
from sessions.core.finding import Found, Search

MOST = 20
MOST_AT_ALL = 200
# What was written to be looked up comes before the log.
FIRST, LAST = ["page", "character"], "event"


class Query(Value):
    q: Line = Field(default="", description="Words or their parts, in any case and any order.")
    limit: int = Field(default=MOST, ge=1, le=MOST_AT_ALL, description="For each kind.")


def _rank(kind: str) -> tuple[int, bool]:
    return FIRST.index(kind) if kind in FIRST else len(FIRST), kind == LAST


def find(search: Search, limit: int) -> dict[str, list[Found]]:
    by_kind: dict[str, list[Found]] = defaultdict(list)
    for source in (source for feature in features() for source in feature.search):
        for found in islice(source(search), limit) if search.words else ():
            by_kind[found.kind].append(found)
    return {kind: by_kind[kind][:limit] for kind in sorted(by_kind, key=_rank)}


@operation("GET campaigns/{campaign_id}/search/", page="search")
def search_campaign(call: Call, asked: Query, campaign_id: str) -> Listing[Found]:
    """Pages, characters, summaries, GM notes and events that hold every word, as you see them."""
    by_kind = find(Search(*find_campaign(call.user, campaign_id), asked.q), asked.limit)
    return Listing(results=[found for each in by_kind.values() for found in each])
