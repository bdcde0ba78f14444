"""The page that makes a character, and the earlier versions of its texts."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from accounts.pages import go_home
from endpoints.operations import user_of
from endpoints.pages import go
from rules.refusals import NotFound
from rules.systems import SYSTEMS
from sessions.core.access import find_campaign, find_seat, only_running_session
from sessions.core.shown import ShownCharacter
from sessions.engine.play import table_of
from sessions.party import budgets, characters, deleting, files, seats


@login_required
def new_character(request: HttpRequest) -> HttpResponse:
    campaign, gm = None, True
    if campaign_id := request.GET.get("campaign"):
        campaign, viewer = find_campaign(user_of(request), campaign_id)
        gm = viewer.gm
    key = campaign.system if campaign else request.GET.get("system", next(iter(SYSTEMS)))
    if key not in SYSTEMS:
        raise NotFound
    context = {
        "campaign": campaign,
        "gm": gm,
        "session": campaign and only_running_session(campaign),
        "system": SYSTEMS[key],
        "systems": SYSTEMS.values(),
        "lists": SYSTEMS[key].lists,
        "table": table_of(SYSTEMS[key], campaign, gm),
        "paper": "paper" in request.GET,
    }
    return render(request, "party/new.html", context)


@characters.create_character.reply
def open_sheet(request: HttpRequest, character: ShownCharacter) -> HttpResponse:
    return go("sheet", character.id)


@files.import_character.reply
def after_importing(request: HttpRequest, character: files.ImportedCharacter) -> HttpResponse:
    if not character.remarks:
        return go("sheet", character.id)
    return render(request, "party/files.html#remarks", {"character": character})


@budgets.appraise_character.reply
def show_budget(request: HttpRequest, appraised: budgets.Appraised) -> HttpResponse:
    template = f"systems/{appraised.system}/budget.html#all"
    return render(request, template, {"budget": appraised.budget})


@login_required
def versions(request: HttpRequest, character_id: str) -> HttpResponse:
    user = user_of(request)
    seat, viewer = find_seat(user, character_id)
    viewer.require_can_edit(seat)
    context = {"character": seat.character, "versions": characters.versions_for(user, seat)}
    return render(request, "versions/versions.html", context)


@seats.withdraw_character.reply
def after_withdrawing(request: HttpRequest, character: ShownCharacter) -> HttpResponse:
    return HttpResponse(status=204) if character.owner == user_of(request).id else go("home")


deleting.delete_character.reply(go_home)

urlpatterns = [
    path("characters/new/", new_character, name="new_character"),
    path("characters/<slug:character_id>/versions/", versions, name="versions"),
]
