"""The account page, which needs to know its user's campaigns."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from accounts.pages import go_home
from endpoints.operations import Call, user_of
from sessions.account import deleting, tokens
from sessions.core.models import Campaign
from sessions.live.screens import Screen


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    campaigns = Campaign.objects.filter(members__user=user).order_by("-created")
    names = dict(campaigns.values_list("id", "name"))
    context = {
        "screen": Screen(Call.of_page(request)),
        "campaigns": names,
        "tokens": [(token, names.get(token.campaign or "")) for token in tokens.tokens_of(user)],
        "is_a_gm": user.member_set.filter(gm=True).exists(),
        "run_alone": deleting.run_alone_by(user),
    }
    part = "#live" if "live" in request.GET else ""
    return render(request, f"account/account.html{part}", context)


@tokens.create_token.reply
def show_token(request: HttpRequest, token: tokens.NewToken) -> HttpResponse:
    return render(request, "account/account.html#new_token", {"token": token})


deleting.delete_account.reply(go_home)


urlpatterns = [
    path("account/", account, name="account"),
]
