"""The inbox for a page that has no stream of its own, or has given it up in a background tab."""

from django.http import HttpRequest, HttpResponse
from django.urls import path
from pydantic_core import to_json

from endpoints.operations import Call
from sessions.core.waiting import Tables
from sessions.live.feeds import InboxFeed, stream
from sessions.live.screens import Context, Screen


def inbox(request: HttpRequest) -> HttpResponse:
    call = Call.of_page(request)
    if request.GET.get("live") == "stream":
        return stream(request, InboxFeed(call))
    return HttpResponse(to_json(Tables(call.user).waiting()), content_type="application/json")


def on_home(screen: Screen) -> Context:
    return {"waiting": Tables(screen.call.user).waiting()}


urlpatterns = [path("inbox/", inbox, name="inbox")]
