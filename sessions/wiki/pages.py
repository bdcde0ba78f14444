"""The screens of pages: their list, reading one, editing it, and the dialog that shows it."""

from urllib.parse import urlencode

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse

from characters.markup import illustrated
from endpoints.bodies import query
from endpoints.execute import execute
from endpoints.operations import Actor, Call, user_of
from endpoints.pages import go
from rules.values import MAX_ITEMS, MAX_NAME
from sessions.campaigns.members import members_of
from sessions.core.access import find_campaign
from sessions.live.pages import live_page
from sessions.live.screens import Context
from sessions.plans.schedule import runs, unopened
from sessions.wiki import operations
from sessions.wiki.library import Library, find_page
from sessions.wiki.links import backlinks, outdated
from sessions.wiki.models import KINDS, Page
from sessions.wiki.operations import Beginning, Shelf
from sessions.wiki.pictures import ShownPicture, add_page_picture, drawn, pictures_of
from sessions.wiki.shown import ShownPage, show_page
from sessions.wiki.syntax import as_markdown, key_of


@live_page("wiki/list.html", by_regions=True)
def shelf(call: Call, campaign_id: str) -> Context:
    campaign, viewer = find_campaign(call.user, campaign_id)
    asked = call.parse(Shelf, query(call.request, Shelf.model_fields))
    library, end = Library(campaign.id, viewer), asked.skip + MAX_ITEMS
    rows = list(asked.of(library).values("id", "title", "kind", "for_table")[asked.skip : end + 1])
    given = Page.chosen.through.objects.filter(page__in=[row["id"] for row in rows])
    used = set(library.readable.values_list("kind", flat=True).distinct())
    return {
        "journal_id": campaign.id,
        "campaign": campaign,
        "viewer": viewer,
        "asked": asked,
        "pages": rows[:MAX_ITEMS],
        "given": set(given.values_list("page", flat=True)),
        "kinds": KINDS,
        "used": [kind for kind in KINDS if kind in used],
        "further": len(rows) > MAX_ITEMS
        and urlencode(asked.model_dump(exclude_defaults=True) | {"skip": end}),
        "any_removed": library.removed.exists(),
        "new": call.request.GET.get("new", "")[:MAX_NAME],
    }


def _about(page: Page, library: Library) -> Context:
    return {
        "journal_id": page.campaign_id,
        "follows": [page.id],
        "campaign": page.campaign,
        "viewer": library.viewer,
        "page": show_page(page, library),
        "runs": library.runs(page.id),
        "pictures": tuple(map(drawn, pictures_of(page, library))),
    }


def _texts(page: Page, context: Context) -> Context:
    shown: ShownPage = context["page"]

    def address(name: str) -> str:
        if target := shown.links.get(key_of(name)):
            return target.url
        # Its editors are led to make it, which also shows them a misspelt name.
        return reverse("pages", args=[page.campaign_id], query={"new": name}) * shown.may_edit

    def html(text: str) -> str:
        return illustrated(as_markdown(text, address), context["pictures"])

    secrets = [("", shown.gm_text), *((note.author_name, note.text) for note in shown.gm_notes)]
    return {
        "text": html(page.text),
        "secrets": [(who, html(text)) for who, text in secrets if text],
    }


def _sharing(page: Page, library: Library) -> Context:
    viewer, campaign = library.viewer, page.campaign
    members = members_of(campaign) if library.may_edit(page) else []
    games: list[tuple[str, str]] = []
    if library.runs(page.id):
        sessions = campaign.sessions.filter(ended=None).order_by("opened")
        games += [(each.id, each.title) for each in sessions if viewer.runs(each.id)]
        games += [(plan.id, plan.title) for plan in unopened(campaign.id) if runs(plan, viewer)]
    # A GM reads every page, unless they play beside another.
    others = (m for m in members if m.id != viewer.user_id)
    return {"people": [m for m in others if m.role != "gm" or viewer.has_co_gms], "games": games}


@live_page("wiki/page.html", by_regions=True)
def read(call: Call, page_id: str) -> Context:
    page, library = find_page(call.user, page_id)
    context = _about(page, library)
    more = {
        "backlinks": backlinks(page.id, page.title, library),
        "unseen": page.showings.filter(member__user=call.user).exists(),
    }
    return context | _texts(page, context) | _sharing(page, library) | more


@live_page("wiki/edit.html", by_regions=True)
def edit(call: Call, page_id: str) -> Context:
    page, library = find_page(call.user, page_id)
    library.require_may_edit(page)
    context = _about(page, library)
    more = {
        "kinds": KINDS,
        "outdated": outdated(context["page"].links, library),
        "twin": library.readable.filter(key=page.key).exclude(id=page.id).first(),
        "a_players": not page.by_gm and page.author_id != call.user.id,
    }
    return context | _sharing(page, library) | more


@login_required
def handout(request: HttpRequest, page_id: str) -> HttpResponse:
    """What a dialog over another screen holds."""
    page, library = find_page(user_of(request), page_id)
    context = _about(page, library) | {"session": request.GET.get("session", "")}
    return render(request, "wiki/page.html#handout", context | _texts(page, context))


@login_required
def versions(request: HttpRequest, page_id: str) -> HttpResponse:
    actor = Actor.of(request, from_page=True)
    listed = execute(actor, operations.list_page_versions, {}, ids={"page_id": page_id})
    context = {"page": find_page(user_of(request), page_id)[0], "versions": listed.results}
    return render(request, "wiki/versions.html", context)


def names(request: HttpRequest, campaign_id: str) -> HttpResponse:
    asked, ids = query(request, Beginning.model_fields), {"campaign_id": campaign_id}
    listed = execute(Actor.of(request, from_page=True), operations.list_link_names, asked, ids=ids)
    return render(request, "wiki/edit.html#names", {"targets": listed.results})


@operations.create_page.reply
def _to_the_editor(request: HttpRequest, page: ShownPage) -> HttpResponse:
    return go("edit_page", page.id)


@add_page_picture.reply
def _as_markdown(request: HttpRequest, picture: ShownPicture) -> HttpResponse:
    return HttpResponse(picture.markdown, content_type="text/plain")


urlpatterns = [
    path("campaigns/<slug:campaign_id>/pages/", shelf, name="pages"),
    path("campaigns/<slug:campaign_id>/pages/names/", names, name="link_names"),
    path("pages/<slug:page_id>/", read, name="page"),
    path("pages/<slug:page_id>/edit/", edit, name="edit_page"),
    path("pages/<slug:page_id>/handout/", handout, name="handout"),
    path("pages/<slug:page_id>/versions/", versions, name="page_versions"),
]
