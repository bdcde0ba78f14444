"""What a sheet is answered with before a proposal: its price."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from sessions.experience.proposals import Offer, preview_proposal


@preview_proposal.reply
def show_offer(request: HttpRequest, offer: Offer) -> HttpResponse:
    return render(request, "experience/proposals.html#offer", {"offer": offer})
