"""What each kind of stream sends. A feed reads the database, so a lost connection loses nothing."""

import re
import zlib
from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from pydantic_core import to_json

from accounts.credentials import Credential
from endpoints.operations import Call
from rules.refusals import Refusal
from sessions.core.access import find_seat
from sessions.core.journal import head
from sessions.core.log import Log
from sessions.core.models import SpectatorLink
from sessions.core.roles import Viewer
from sessions.core.spectating import link_of
from sessions.core.visibility import show_event
from sessions.core.waiting import Tables
from sessions.live.rounds import Round

SCOPE_KEY = "shirma.feed"
OPENING = "retry: 1000\n\n"


def message(data: str, *, kind: str | None = None, seq: int | None = None) -> str:
    lines = [f"event: {kind}"] if kind else []
    lines += [] if seq is None else [f"id: {seq}"]
    lines += [f"data: {line}" for line in re.split(r"\r\n|\r|\n", data)]
    return "\n".join(lines) + "\n\n"


class Feed(ABC):
    journal_id: str
    # There is more to send without waiting for another write.
    behind = True
    # A write may have changed more than its events tell.
    unlogged = True
    # The campaigns that its user's inbox is gathered from, and whether one of them has changed.
    campaigns: Collection[str] = ()
    nudged = False
    # Read before the others: the GM's screen is the one that everybody waits on.
    urgent = False
    # Worth compressing. Events are not, and not every tool that asks for gzip reads it as it comes.
    large = False
    _gzip: "zlib._Compress | None" = None

    def __init__(self, reader: Call | SpectatorLink) -> None:
        self.language = translation.get_language()
        self.credential: Credential | None = None
        if isinstance(reader, Call):
            self.user, self.credential = reader.user, Credential.of(reader)
        # What wakes it, beside its journal.
        self.topics = {self.user.id} if self.credential else set()
        self.link_id = None if isinstance(reader, Call) else reader.id

    @abstractmethod
    def read(self, round: Round) -> str: ...

    def next_chunk(self, round: Round) -> str | None:
        """The next messages, or None if the reader may no longer listen."""
        admitted = self.link_id in round.links if self.link_id else self.credential in round.good
        try:
            with translation.override(self.language):
                chunk = self.read(round) if admitted else None
        except Refusal:
            return None
        # A token that is held to a campaign does not follow a character out of it.
        held_to = self.credential.campaign if self.credential else None
        return chunk if held_to in (None, self.journal_id) else None

    def compress(self) -> None:
        # A small window: a stream keeps it for hours, and only its first message is large.
        self._gzip = zlib.compressobj(wbits=16 + 12, memLevel=3)

    def encode(self, text: str, *, last: bool) -> bytes:
        if self._gzip is None:
            return text.encode()
        ending = zlib.Z_FINISH if last else zlib.Z_SYNC_FLUSH
        return self._gzip.compress(text.encode()) + self._gzip.flush(ending)

    @property
    def ping(self) -> str:
        return ": ping\n\n"


class EventFeed(Feed):
    """Events as JSON, for the API."""

    urgent = True

    def __init__(self, call: Call, log: Log, cursor: int) -> None:
        super().__init__(link_of(call.actor) or call)
        self.log, self.cursor, self.journal_id = log, cursor, log.journal_id

    def read(self, round: Round) -> str:
        self.behind = False
        viewer, journal_id = self._viewer_and_journal(round)
        if journal_id != self.journal_id:
            self.log, self.journal_id = replace(self.log, journal_id=journal_id), journal_id
            self.behind = True
            return self._reset(head(journal_id))
        if self.cursor > round.head:
            return self._reset(round.head)
        events, self.behind = round.whole_after(self.log, self.cursor)
        self.cursor = events[-1].seq if self.behind else round.head
        shown = filter(None, (show_event(event, viewer) for event in events))
        return "".join(message(event.model_dump_json(), seq=event.seq) for event in shown)

    def _viewer_and_journal(self, round: Round) -> tuple[Viewer, str]:
        if self.link_id:
            return round.roster.spectator(), self.journal_id
        character_id = self.log.character_id
        if character_id is None or character_id in round.roster.sheets:
            return round.roster.viewer(self.user.id), self.journal_id
        seat, viewer = find_seat(self.user, character_id)
        return viewer, seat.journal_id

    def _reset(self, seq: int) -> str:
        self.cursor = seq
        return message(f'{{"seq": {seq}}}', kind="reset", seq=seq)


class InboxFeed(Feed):
    """What waits for its user, for a page's header. By itself it follows no journal."""

    journal_id = ""
    behind, nudged = False, True
    _told: int | None = None

    def read(self, round: Round) -> str:
        if not self.nudged:
            return ""
        tables = Tables(self.user)
        self.campaigns, self.nudged = frozenset(tables.names), False
        waiting = to_json(tables.waiting()).decode()
        told, self._told = self._told, hash(waiting)
        return "" if told == self._told else message(waiting, kind="inbox")

    @property
    def ping(self) -> str:
        # A script cannot see a comment, and the page must notice a connection gone silent.
        return message("", kind="ping")


def stream(request: HttpRequest, feed: Feed) -> HttpResponse:
    """Answer with the headers, and leave the feed to the ASGI layer, which holds no thread."""
    response = HttpResponse(content_type="text/event-stream")
    response["X-Accel-Buffering"] = "no"
    if request.method == "HEAD":
        return response
    if scope := request.META.get("asgi.scope"):
        scope[SCOPE_KEY] = feed
        if feed.large and "gzip" in request.headers.get("Accept-Encoding", ""):
            response["Content-Encoding"] = "gzip"
            feed.compress()
    else:
        # A WSGI server cannot hold a stream. The client reconnects, and so polls.
        response.content = OPENING + (
            feed.next_chunk(Round(feed.journal_id, [feed.credential])) or ""
        )
    return response
