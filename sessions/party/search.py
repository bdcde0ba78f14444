"""The characters that a search finds, by as much of their texts as the searcher may read."""

from collections.abc import Iterator

from django.urls import reverse

from sessions.core.finding import Found, Search


def characters_found(search: Search) -> Iterator[Found]:
    viewer, seats = search.viewer, search.campaign.seats.select_related("character")
    known = filter(viewer.sees, seats.defer("character__stored_sheet").order_by("character__name"))
    for seat in sorted(known, key=lambda seat: not search.matches(seat.character.name)):
        character, reads = seat.character, viewer.reads(seat)
        texts = [character.description * (reads or seat.described), character.notes * reads]
        if search.matches(character.name, *texts):
            url = reverse("sheet", args=[seat.pk])
            yield search.found("character", seat.pk, character.name, "\n\n".join(texts), url)
