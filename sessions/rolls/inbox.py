"""The requests and the challenges that wait for a user's characters."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext, pgettext

from sessions.core.actions import REQUEST
from sessions.core.event_text import what_happened
from sessions.core.models import Prompt
from sessions.core.visibility import show_event
from sessions.core.waiting import Tables, Waiting
from sessions.engine.rolling import all_pending


def rolls_awaited(tables: Tables) -> Iterator[Waiting]:
    open_ones = Prompt.objects.filter(
        character__owner=tables.user, closed=False, answer=None, declined=False
    )
    # Nearly always there are none, and this is far cheaper to ask.
    if not (ids := list(open_ones.values_list("id", flat=True))):
        return
    for prompt in all_pending().filter(id__in=ids).select_related("character"):
        campaign_id, name = prompt.event.journal_id, prompt.character.name
        viewer = tables.viewers.get(campaign_id)
        if viewer is None or (event := show_event(prompt.event, viewer)) is None:
            continue
        if event.action == REQUEST:
            secret = event.visibility != "table" and not event.revealed
            mark = " ({})".format(pgettext("a roll", "secret")) if secret else ""
            kind, text = "request", f"{name}: {what_happened(event)}{mark}"
        else:
            names = {"name": name, "other": event.character_names[0]}
            kind, text = "challenge", gettext("%(other)s waits for a throw from %(name)s") % names
        url = reverse("sheet", args=[prompt.character_id])
        key, roll = f"{event.id}-{prompt.character_id}", {"character": prompt.character_id}
        yield tables.item(kind, key, campaign_id, text, url, request=event.id, **roll)
