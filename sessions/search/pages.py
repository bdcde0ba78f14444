"""The page of a search."""

import re

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.html import format_html
from django.utils.safestring import SafeString

from endpoints.bodies import query
from endpoints.operations import Call
from sessions.core.access import find_campaign
from sessions.core.finding import Search
from sessions.search.operations import MOST_AT_ALL, Query, find


def _marked(text: str, search: Search) -> str:
    words = re.split(r"(\w+)", text)
    drawn = (format_html("<mark>{}</mark>" if search.is_hit(w) else "{}", w) for w in words)
    return SafeString("".join(drawn))


@login_required
def search(request: HttpRequest, campaign_id: str) -> HttpResponse:
    call = Call.of_page(request)
    campaign, viewer = find_campaign(call.user, campaign_id)
    asked = call.parse(Query, query(request, Query.model_fields))
    search = Search(campaign, viewer, asked.q)
    groups = {
        kind: [
            (each.url, _marked(each.title, search), _marked(each.excerpt, search)) for each in its
        ]
        for kind, its in find(search, asked.limit).items()
    }
    context = {"campaign": campaign, "viewer": viewer, "asked": asked, "groups": groups}
    return render(request, "search/search.html", context | {"most": MOST_AT_ALL})


urlpatterns = [path("campaigns/<slug:campaign_id>/search/", search, name="search")]
