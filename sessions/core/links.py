"""Links that other people's phones can open."""

from functools import lru_cache
from ipaddress import ip_address

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from pydantic import Field

from endpoints.answers import Answer


class Link(Answer):
    url: str
    qr: str = Field(description="Its QR code, as a data: URI of an SVG.")
    local: bool = Field(description="It works only on the computer that runs the server.")


def url_of(request: HttpRequest | None, path: str) -> str:
    return next(iter(_origins(request))) + path


def shared_url(request: HttpRequest | None, path: str) -> str:
    """For a chat. It is empty if the server knows of no address that others can open."""
    origin, local = next(iter(_origins(request).items()))
    return "" if local else origin + path


def links_to(request: HttpRequest | None, path: str) -> list[Link]:
    """One for each address that the server answers at, the likeliest first."""
    return [
        Link(url=origin + path, qr=qr_of(origin + path), local=local)
        for origin, local in _origins(request).items()
    ]


def _origins(request: HttpRequest | None) -> dict[str, bool]:
    """Each, and whether it works only on the computer that runs the server."""
    if request:
        here, local = request.build_absolute_uri("/").rstrip("/"), _is_loopback(request.get_host())
    else:
        here, local = settings.PUBLIC_URL, not settings.PUBLIC_URL
    origins = (settings.LAN_ORIGINS or [here]) if local else [here, *settings.LAN_ORIGINS]
    return {origin: local and origin == here for origin in origins}


def _is_loopback(host: str) -> bool:
    name = split_domain_port(host)[0].strip("[]")
    try:
        address = ip_address(name)
    except ValueError:
        return name == "localhost" or name.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


@lru_cache(maxsize=256)
def qr_of(url: str) -> str:
    return segno.make_qr(url).svg_data_uri(light="#fff", border=3, omitsize=True)
