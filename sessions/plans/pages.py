"""What pages are answered with on opening a plan, and on making a feed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from sessions.game_sessions.pages import after_opening
from sessions.plans.calendars import NewFeed, create_calendar_feed
from sessions.plans.operations import open_plan

open_plan.reply(after_opening)


@create_calendar_feed.reply
def show_feed(request: HttpRequest, feed: NewFeed) -> HttpResponse:
    return render(request, "plans/feed.html#new", {"feed": feed})
