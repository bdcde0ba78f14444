"""Open pages in this process, kept up to date as the hub would keep them."""

import json
from contextlib import contextmanager
from unittest.mock import patch

from django.db import connection
from django.template.base import NodeList

from endpoints import writes
from endpoints.threads import with_room
from sessions.live.feeds import SCOPE_KEY
from sessions.live.rounds import Round
from sessions.models import Seat


def rebuilt(pieces, told):
    """What the page's script makes of a message."""
    told = json.loads(told)
    parts = (pieces[slice(*each)] if isinstance(each, list) else [each or ""] for each in told)
    return [piece for part in parts for piece in part]


class OpenPage:
    def __init__(self, person, path):
        self.person, self.browser = person, person.browser()
        self.path = path + ("&" if "?" in path else "?")
        scope = {"type": "http"}
        response = self.browser.get(f"{self.path}live=stream", **{"asgi.scope": scope})
        assert response.status_code == 200
        self.feed, self.pieces, self.open, self.woken = scope[SCOPE_KEY], [], True, True

    @property
    def html(self):
        return "".join(self.pieces)

    def fresh(self):
        """The oracle. None if the page is no longer open to its viewer."""
        response = self.browser.get(f"{self.path}live=once")
        return response.content.decode() if response.status_code == 200 else None

    def hear(self, topic):
        plain = topic and topic.removesuffix(writes.LOGGED)
        if plain in (None, self.feed.journal_id, *self.feed.topics):
            self.woken = True
            self.feed.unlogged |= plain == topic
        about = topic and topic.removesuffix(writes.INBOX)
        if about in (None, *self.feed.topics, *self.feed.campaigns):
            self.woken = self.feed.nudged = True

    def read(self, round):
        chunk = self.feed.next_chunk(round)
        self.open, self.woken = chunk is not None, self.feed.behind
        for message in filter(None, (chunk or "").split("\n\n")):
            kind, _mark, data = message.partition("data: ")
            if kind:
                self.inbox = json.loads(data)
            else:
                self.pieces = rebuilt(self.pieces, data)


class Watching:
    def __init__(self):
        self.pages = []

    def open(self, person, path):
        self.pages.append(page := OpenPage(person, path))
        self.serve()
        return page

    def serve(self):
        """Gives the names of the templates that it took."""
        names, render = set(), NodeList.render

        # Django's own signal is not sent for a partial.
        def note(nodes, context):
            names.update(node.origin.template_name for node in nodes)
            return render(nodes, context)

        with patch.object(NodeList, "render", note):
            with_room(self._serve)
        return names

    def _serve(self):
        while due := [page for page in self.pages if page.open and page.woken]:
            journal_id = due[0].feed.journal_id
            due = [page for page in due if page.feed.journal_id == journal_id]
            round = Round(journal_id, {page.feed.credential for page in due})
            for page in due:
                page.read(round)


@contextmanager
def watching():
    """A test's transaction never commits, so what a write would notify is caught on its way."""
    pages = Watching()

    def hear(topic):
        for page in pages.pages:
            page.hear(topic)

    def catch(execute, sql, params, many, context):
        if "pg_notify" not in sql:
            return execute(sql, params, many, context)
        if "play_seat" in sql:
            hear(Seat.objects.get(pk=params[2]).journal_id + params[1])
        else:
            hear(params[1])
        return execute(sql, params, many, context)

    with (
        patch.object(writes, "subscribers", [hear]),
        patch.object(writes.transaction, "on_commit", lambda tell: tell()),
        connection.execute_wrapper(catch),
    ):
        yield pages
