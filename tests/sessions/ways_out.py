"""Every way that data leaves the server. A new read or page is walked without being listed."""

import io
import itertools
import re
import zipfile

from django.urls import get_resolver, reverse

from config.urls import OPERATIONS


def _filled(names, ids):
    """Each way to fill in a route's parameters. A route that needs an unknown one has none."""
    return (
        dict(zip(names, values, strict=True))
        for values in itertools.product(*(ids.get(name, []) for name in names))
    )


def _text(response):
    body = b"".join(response.streaming_content) if response.streaming else response.content
    if zipfile.is_zipfile(io.BytesIO(body)):
        with zipfile.ZipFile(io.BytesIO(body)) as archive:
            body = b"".join(archive.read(name) for name in archive.namelist())
    assert response.status_code < 500
    return f"{response.headers}\n{body.decode(errors='replace')}"


def api_reads(person, ids):
    """Streams are read from their start, and downloads are unpacked."""
    for operation in OPERATIONS:
        if operation.method == "GET":
            for values in _filled(operation.ids, ids):
                path = operation.path.format(**values)
                for query in _queries(operation.input.model_fields, ids):
                    yield f"{path}?{query}", _text(person.send("GET", f"{path}?{query}"))


def _queries(fields, ids):
    start = "after=0&" if "after" in fields else ""
    yield start
    if "q" in fields:
        yield "q=secret"
    if "session" in fields:
        yield from (f"{start}session={session}" for session in ids.get("session_id", []))


def _page_routes():
    resolver = get_resolver()
    for name in [name for name in resolver.reverse_dict if isinstance(name, str)]:
        [(_pattern, parameters), *_others], *_rest = resolver.reverse_dict[name]
        yield name, parameters


def page_paths(ids):
    for name, parameters in _page_routes():
        for values in _filled(parameters, ids):
            if not (path := reverse(name, kwargs=values)).startswith("/api/"):
                yield path


def pages(person, ids, *, streams=True):
    """Whole pages, and the fragments that their streams send."""
    browser = person.browser()
    for path in page_paths(ids):
        whole = _text(browser.get(path))
        yield path, whole
        if 'name="q"' in whole:
            yield f"{path}?q=secret", _text(browser.get(f"{path}?q=secret"))
        if re.search(r'id="live"[^>]*data-stream', whole):
            for way in ["once&history&session=all", *["stream"] * streams]:
                yield f"{path}?live={way}", _text(browser.get(f"{path}?live={way}"))


def everything(person, ids):
    """What each way out gives this person, by its address. None is passed over."""
    needed = {
        name for operation in OPERATIONS if operation.method == "GET" for name in operation.ids
    }
    needed |= {name for _page, parameters in _page_routes() for name in parameters}
    unknown = {name for name in needed if not ids.get(name)}
    assert not unknown, f"Plant a secret behind these, and give their ids: {unknown}"
    return dict(itertools.chain(api_reads(person, ids), pages(person, ids)))
