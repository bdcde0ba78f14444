"""The one place that talks to the services. Their URLs hold secrets, so no error is passed on."""

import asyncio
import logging
from contextlib import aclosing
from functools import cache
from importlib.metadata import version
from ssl import SSLContext

import httpx
from django.conf import settings

from sessions.chat.deliveries import Delivery
from sessions.chat.service import Failed, Outcome, Service, ServiceReply

ATTEMPT_SECONDS = 20

# At INFO it would log every URL.
logging.getLogger("httpx").setLevel(logging.WARNING)


@cache
def prepare() -> tuple[SSLContext, dict[str, str]]:
    """Read the certificates and the version from disk. It is too slow for the event loop."""
    return httpx.create_ssl_context(), {"User-Agent": f"Shirma/{version('shirma')}"}


class Connection:
    """To one service. It is kept open between calls."""

    def __init__(self, service: Service) -> None:
        self.service = service
        self._client: httpx.AsyncClient | None = None

    async def post(self, path: str, body: object, patience: float = 0) -> ServiceReply:
        """`patience` is how long the service has been asked to hold the call."""
        self._client = self._client or _client()
        url = (settings.CHAT_ORIGIN or self.service.origin()) + path
        try:
            async with asyncio.timeout(ATTEMPT_SECONDS + patience):
                return _read(await self._client.post(url, json=body))
        except httpx.ProxyError:
            raise Failed(Outcome("proxy")) from None
        except Exception as error:
            raise Failed(Outcome("unreachable", type(error).__name__)) from None

    async def aclose(self) -> None:
        if self._client:
            await self._client.aclose()


def _client() -> httpx.AsyncClient:
    if settings.CHAT_ORIGIN == "off":
        raise Failed(Outcome("off"))
    try:
        certificates, headers = prepare()
        # It takes its proxy from the environment.
        return httpx.AsyncClient(
            verify=certificates,
            headers=headers,
            timeout=httpx.Timeout(None, connect=10),
            follow_redirects=False,
        )
    except (ValueError, ImportError, httpx.InvalidURL):
        raise Failed(Outcome("proxy")) from None
    except OSError:
        raise Failed(Outcome("unreachable", "SSL_CERT_FILE")) from None


async def send(delivery: Delivery) -> Outcome:
    service = delivery.service
    async with aclosing(Connection(service)) as connection:
        try:
            reply = await connection.post(*service.request(delivery.address, delivery.text))
        except Failed as failure:
            return failure.outcome
    return service.outcome(reply)


def _read(response: httpx.Response) -> ServiceReply:
    try:
        body = response.json()
    except ValueError:
        body = None
    fields, foreign = (body, False) if type(body) is dict else ({}, bool(response.content))
    return ServiceReply(response.status_code, dict(response.headers), fields, foreign)
