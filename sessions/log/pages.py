"""An event's own page, and a roll's proof."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from endpoints.operations import Call
from rules.refusals import NotFound, Refusal
from sessions.core.models import Campaign
from sessions.core.visibility import show_own
from sessions.live.pages import live_page
from sessions.live.screens import Context, EventScreen
from sessions.log.events import copies_of, find_event
from sessions.log.proofs import find_proof


@live_page("log/event.html")
def _event(call: Call, event_id: str) -> Context:
    found, viewer = find_event(call.user, event_id)
    shown, campaign = show_own(found, viewer), Campaign.objects.filter(id=found.journal_id).first()
    return {
        "screen": EventScreen(call, found),
        "journal_id": found.journal_id,
        "campaign": campaign,
        "viewer": viewer,
        "event": shown,
        "system": found.system,
        "copies": copies_of(call, shown, campaign),
    }


def event(request: HttpRequest, event_id: str) -> HttpResponse:
    """A link that was put on a forum before the GM allowed proofs leads to one too."""
    with suppress(NotFound):
        if "live" not in request.GET and not _is_for(request, event_id):
            find_proof(event_id)
            return redirect("proof", event_id)
    return _event(request, event_id=event_id)


def _is_for(request: HttpRequest, event_id: str) -> bool:
    try:
        return bool(find_event(Call.of_page(request).user, event_id))
    except Refusal:
        return False


def proof(request: HttpRequest, event_id: str) -> HttpResponse:
    proof, shown, campaign = find_proof(event_id)
    context = {"proof": proof, "event": shown, "system": campaign.system}
    return render(request, "log/proof.html", context)


urlpatterns = [
    path("events/<slug:event_id>/", event, name="event"),
    path("proof/<slug:event_id>/", proof, name="proof"),
]
