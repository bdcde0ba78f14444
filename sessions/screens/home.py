"""The front page: a welcome, or the user's own games."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language, gettext

from endpoints.operations import Call
from rules.systems import SYSTEMS
from sessions.live.screens import Screen


def home(request: HttpRequest) -> HttpResponse:
    screen = Screen(Call.of_page(request))
    if request.user.is_authenticated:
        return render(request, "screens/home.html", {"screen": screen})
    return render(request, "screens/welcome.html", {"screen": screen, "systems": SYSTEMS.values()})


def manifest(request: HttpRequest) -> HttpResponse:
    """What a phone needs to put the front page on its home screen."""
    icons = [
        {"src": static(f"icons/{side}.png"), "sizes": f"{side}x{side}", "purpose": purpose}
        for side in (192, 512)
        for purpose in ("any", "maskable")
    ]
    described = {
        "name": gettext("Shirma"),
        "description": gettext("Character sheets and the GM's screen"),
        "lang": get_language(),
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": "#121013",
        "theme_color": "#1c191e",
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")
