"""The GM notes that a search finds. Whatever has notes says whether the searcher is its GM."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Q
from django.urls import reverse

from sessions.core.finding import Found, Search


def matching_notes(search: Search) -> dict[str, list[str]]:
    """By subject, the texts of the searcher's own notes and of the shared ones."""
    viewer, texts = search.viewer, defaultdict(list)
    notes = search.campaign.gm_notes.filter(Q(author_id=viewer.user_id) | Q(shared=True))
    for subject_id, text in notes.values_list("subject_id", "text") if viewer.gm else ():
        if search.matches(text):
            texts[subject_id].append(text)
    return dict(texts)


def found_on(search: Search, subject_id: str, title: str, url: str) -> Iterator[Found]:
    for text in search.read(matching_notes)[subject_id]:
        yield search.found("gm_note", subject_id, title, text, url)


def notes_found(search: Search) -> Iterator[Found]:
    campaign, viewer, noted = search.campaign, search.viewer, list(search.read(matching_notes))
    for seat in campaign.seats.filter(pk__in=noted).select_related("character"):
        if viewer.controls(seat):
            yield from found_on(
                search, seat.pk, seat.character.name, reverse("sheet", args=[seat.pk])
            )
    for pk, title in campaign.sessions.filter(id__in=noted).values_list("id", "title"):
        if viewer.runs(pk):
            yield from found_on(search, pk, title, reverse("recap", args=[pk]))
