"""An event's own page."""

from django.urls import path

from endpoints.operations import Call
from sessions.core.models import Campaign
from sessions.core.visibility import show_own
from sessions.live.pages import live_page
from sessions.live.screens import Context
from sessions.log.events import copies_of, find_event


@live_page("log/event.html")
def event(call: Call, event_id: str) -> Context:
    found, viewer = find_event(call.user, event_id)
    shown = show_own(found, viewer)
    return {
        "journal_id": found.journal_id,
        "campaign": Campaign.objects.filter(id=found.journal_id).first(),
        "viewer": viewer,
        "event": shown,
        "system": found.system,
        "copies": copies_of(call, shown),
    }


urlpatterns = [
    path("events/<slug:event_id>/", event, name="event"),
]
