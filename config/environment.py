"""What the host chooses through variables."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

HOST = re.compile(r"([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?")


def choice(name: str, *allowed: str) -> str:
    """A misspelt SHIRMA_SIGNUP must not leave a server open, so only known values pass."""
    value = os.environ.get(name, "").strip().lower() or allowed[0]
    if value not in allowed:
        raise ImproperlyConfigured(f"{name} must be {' or '.join(allowed)}, not “{value}”.")
    return value


def number(name: str, default: int, of: str) -> int:
    value = os.environ.get(name, "").strip() or str(default)
    if not value.isdecimal() or int(value) < 1:
        raise ImproperlyConfigured(f"{name} must be a whole number of {of}, not “{value}”.")
    return int(value)


def public_url() -> str:
    """The origin at which people reach this server through a proxy or a tunnel, or nothing."""
    value = os.environ.get("SHIRMA_PUBLIC_URL", "").strip().rstrip("/").lower()
    if not value:
        return ""
    with suppress(ValueError):
        url = urlsplit(value if "://" in value else f"https://{value}")
        host = url.netloc.removesuffix(":443" if url.scheme == "https" else ":80")
        host = host.encode("idna").decode()  # Browsers send a Cyrillic name in this form.
        if url.scheme in ("http", "https") and HOST.fullmatch(host) and not any(url[2:]):
            return f"{url.scheme}://{host}"
    raise ImproperlyConfigured(
        f"SHIRMA_PUBLIC_URL must look like https://shirma.example.org, with no path, not “{value}”."
    )


def relay(name: str) -> str:
    """An address that stands in for a service's. Unlike the public one, it may have a path."""
    value = os.environ.get(name, "").strip().rstrip("/")
    if value and not re.fullmatch(r"https?://[^\s?#]+", value, re.IGNORECASE):
        raise ImproperlyConfigured(f"{name} must look like https://relay.example.org.")
    return value


def database(data: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL", "").strip()
    if not url:
        return {
            "ENGINE": "config.sqlite3",
            "NAME": data / "shirma.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # A deferred transaction that reads and then writes fails at once when it must wait.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                # Each thread has a cache, which any other's write empties, so a large one is waste.
                "init_command": (
                    "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-1000"
                ),
            },
        }
    try:
        config = dict(dj_database_url.parse(url, conn_health_checks=True))
    except ValueError:
        config = {}
    if config.get("ENGINE") != "django.db.backends.postgresql" or not config["NAME"]:
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://user:password@host/name."
        )
    options: Any = config.get("OPTIONS", {})
    # Left to itself the pool doubles its pause for five minutes. Giving up early makes it ask anew.
    pool = {"min_size": 2, "max_size": 12, "timeout": 10, "reconnect_timeout": 2}
    return config | {"OPTIONS": {"connect_timeout": 5, "pool": pool, **options}}
