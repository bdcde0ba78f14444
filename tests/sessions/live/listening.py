"""A client of Server-Sent Events."""

import json
from contextlib import contextmanager


class Stream:
    def __init__(self, response):
        self.headers, self.lines = response.headers, response.iter_lines()
        assert self.next() == {"retry": "1000"}

    def next(self):
        """The fields of the next message, or None once the server has ended the stream."""
        fields, pings = {}, 0
        for line in self.lines:
            name, _colon, value = line.partition(": ")
            if name:
                fields[name] = f"{fields[name]}\n{value}" if name in fields else value
            elif fields and fields.get("event") not in ("ping", "inbox"):
                return fields
            elif not line:
                fields, pings = {}, pings + (fields.get("event") != "inbox")
                assert pings < 3, "Nothing comes but pings."
        return None

    def event(self):
        message = self.next()
        event = json.loads(message["data"])
        assert message["id"] == str(event["seq"])
        return event

    def labels(self, count):
        return [self.event()["label"] for _event in range(count)]


@contextmanager
def listening(person, path, **headers):
    headers = {name.replace("_", "-"): str(value) for name, value in headers.items()}
    headers |= {"Authorization": f"Bearer {person.token}", "Accept": "text/event-stream"}
    url = path if path.startswith("/") else f"/api/v1/{path}"
    with person.http.stream("GET", url, headers=headers) as response:
        assert response.status_code == 200, response.read()
        yield Stream(response)


def roll(person, character, label):
    return person.act(character, "ghouls.check", attribute="grace", label=label)["event"]
