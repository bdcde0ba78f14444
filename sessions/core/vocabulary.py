"""Which stretches of a log hold a query's words, so that a search need not read the rest.

An event's words never change. So each full block of events is read once, and the process keeps
the distinct words in it.
"""

from dataclasses import dataclass

from django.db.models import Q

from accounts.models import User
from rules.values import fold
from sessions.core.byte_cache import ByteCache
from sessions.core.journal import head
from sessions.core.models import Event
from sessions.core.searching import terms_of

BLOCK = 1000

_blocks = ByteCache(32_000_000)


@dataclass(frozen=True)
class Matches:
    # For each word of the query, the events that may hold it.
    conditions: list[Q]
    # The first and the last `seq` of each stretch in which all of them may hold, in rising order.
    stretches: list[tuple[int, int]]


def _block(journal_id: str, first: int) -> tuple[set[str], bytes]:
    """The people who act in it or whom it is about, and its words."""
    key = f"{journal_id} {first}"
    if (kept := _blocks.get(key)) is None:
        events = Event.objects.filter(journal_id=journal_id, seq__range=(first, first + BLOCK - 1))
        rows = list(events.values_list("words", "actor", "member").distinct())
        words = {word for row in rows for word in row[0].split()}
        people = {person for row in rows for person in row[1:] if person}
        _blocks.put(key, kept := f"{' '.join(people)}\n{' '.join(words)}".encode())
    ids, _break, vocabulary = kept.partition(b"\n")
    return set(ids.decode().split()), vocabulary


def matches_of(journal_id: str, query: str) -> Matches:
    last = head(journal_id)
    rest = last - last % BLOCK + 1
    blocks = {first: _block(journal_id, first) for first in range(1, rest, BLOCK)}
    latest = Event.objects.filter(journal_id=journal_id, seq__gte=rest)
    people = User.objects.filter(
        Q(id__in={person for its, _words in blocks.values() for person in its})
        | Q(id__in=latest.values("actor"))
        | Q(id__in=latest.values("member"))
    )
    names = {pk: fold(name) for pk, name in people.values_list("id", "name")}
    conditions = []
    for word, seq in terms_of(query):
        named = {person for person, name in names.items() if word in name}
        match = Q(words__contains=word) | Q(actor__in=named) | Q(member__in=named)
        conditions.append(match if seq is None else match | Q(seq=seq))
        parts = word.encode().split()  # Folding can put a space in a word, as it does in "№ 1".
        blocks = {
            first: (its, words)
            for first, (its, words) in blocks.items()
            if all(p in words for p in parts) or named & its or first <= (seq or 0) < first + BLOCK
        }
    stretches: list[tuple[int, int]] = []
    for first in [*blocks, rest]:
        start = stretches.pop()[0] if stretches and stretches[-1][1] == first - 1 else first
        stretches.append((start, first + BLOCK - 1))
    return Matches(conditions, stretches)
