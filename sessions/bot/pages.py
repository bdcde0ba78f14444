"""What a page is answered with on making a link."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from sessions.bot.linking import NewLink, link_telegram


@link_telegram.reply
def open_the_bot(request: HttpRequest, link: NewLink) -> HttpResponse:
    """Straight there, unless the code is wanted for another device."""
    if (HtmxDetails(request).target or "").endswith("link-code"):
        return render(request, "bot/links.html#code", {"link": link})
    return HttpResponseClientRedirect(link.url)
