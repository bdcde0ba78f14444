"""The pages that a search finds, those that it names first, and the GM's notes on pages."""

from collections.abc import Iterator

from django.db.models import Q
from django.urls import reverse

from sessions.core.finding import Found, Search
from sessions.gm_notes.search import matching_notes
from sessions.wiki.library import Library
from sessions.wiki.models import Page
from sessions.wiki.syntax import flattened


def _library(search: Search) -> Library:
    return Library(search.campaign.id, search.viewer)


def pages_found(search: Search) -> Iterator[Found]:
    library = search.read(_library)
    holding = library.readable.filter(*(Q(words__contains=word) for word in search.words))
    titles = holding.order_by("key").values_list("id", "title")
    for pk, title in sorted(titles, key=lambda row: not search.matches(row[1])):
        page = Page.objects.defer("words").get(id=pk)
        # A reader is not to learn a name that stands behind a link's caption.
        text = flattened(page.text)
        if library.may_edit(page) or search.matches(title, text):
            yield search.found("page", pk, title, text, reverse("page", args=[pk]))


def notes_found(search: Search) -> Iterator[Found]:
    library, notes = search.read(_library), search.read(matching_notes)
    pages = library.readable.filter(id__in=list(filter(library.runs, notes))).order_by("key")
    for pk, title in pages.values_list("id", "title"):
        for text in notes[pk]:
            yield search.found("gm_note", pk, title, flattened(text), reverse("page", args=[pk]))
