"""People who use the API and the pages, in this process or on a running server."""

import json

import httpx
from django.test import Client

PASSWORD = "a long quiet night"


class Person:
    """Calls the API with a token. Each call asserts its status, and returns the JSON."""

    def __init__(self, id="", token="", origin=None, language="en"):
        self.id, self.token, self.origin, self.language = id, token, origin, language
        self.http = httpx.Client(base_url=origin, trust_env=False, timeout=30) if origin else None

    @classmethod
    def signed_up(cls, username, origin=None):
        person = cls(origin=origin)
        made = person.post("accounts/", username=username, password=PASSWORD)
        person.id, person.token = made["id"], made["token"]
        return person

    def send(self, method, path, body=None, headers=None):
        """The raw response. A body of bytes goes as it is."""
        headers = {"Accept-Language": self.language, **(headers or {})}
        if self.token:
            headers.setdefault("Authorization", f"Bearer {self.token}")
        content = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body)
        if self.http:
            return self.http.request(method, f"/api/v1/{path}", content=content, headers=headers)
        return Client().generic(
            method, f"/api/v1/{path}", content, "application/json", headers=headers
        )

    def call(self, method, path, body=None, expect=None):
        response = self.send(method, path, body)
        allowed = [expect] if expect else [200, 201, 204]
        assert response.status_code in allowed, (response.status_code, response.content.decode())
        return response.json() if response.content else None

    def get(self, path, /, expect=None):
        return self.call("GET", path, expect=expect)

    def post(self, path, /, expect=None, **body):
        return self.call("POST", path, body, expect)

    def patch(self, path, /, expect=None, **body):
        return self.call("PATCH", path, body, expect)

    def delete(self, path, /, expect=None):
        return self.call("DELETE", path, expect=expect)

    def act(self, character, action, /, expect=None, **body):
        return self.post(f"characters/{character}/actions/{action}/", expect, **body)

    def odds(self, character, action, /, expect=None, **body):
        return self.post(f"characters/{character}/odds/{action}/", expect, **body)

    def sheet(self, character):
        return self.get(f"characters/{character}/")["sheet"]

    def events(self, campaign):
        return self.get(f"campaigns/{campaign}/events/")["results"]

    def undo(self, event, expect=None):
        """`event` may also be an answer that holds one."""
        return self.post(f"events/{event.get('event', event)['id']}/undo/", expect)

    def browser(self):
        """Django's test client, logged in by cookie."""
        from accounts.models import User

        client = Client(headers={"Accept-Language": self.language})
        client.force_login(
            User.objects.get(id=self.id), "django.contrib.auth.backends.ModelBackend"
        )
        return client

    def page(self, path, expect=200):
        response = self.browser().get(path)
        assert response.status_code == expect
        return response.content.decode()


class Table:
    """A campaign with the usual cast. The stranger has an account, and no place in it."""

    def __init__(self, system="ghouls", origin=None, suffix="", **house_rules):
        self.system = system
        self.gm, self.player, self.fellow, self.stranger = (
            Person.signed_up(name + suffix, origin)
            for name in ("gm", "player", "fellow", "stranger")
        )
        made = self.gm.post("campaigns/", name="Night", system=system, house_rules=house_rules)
        self.id, self.invite = made["id"], made["invite_code"]
        for person in (self.player, self.fellow):
            person.post(f"invites/{self.invite}/accept/")

    def character(self, owner, name="Moth", **sheet):
        """The id of an approved character with this sheet."""
        made = owner.post(
            "characters/", system=self.system, name=name, campaign=self.id, sheet=sheet
        )
        if not made["approved"]:
            self.gm.post(f"characters/{made['id']}/approve/")
        return made["id"]

    def co_gm(self, username="co-gm"):
        person = Person.signed_up(username, self.gm.origin)
        person.post(f"invites/{self.invite}/accept/")
        self.gm.patch(f"campaigns/{self.id}/members/{person.id}/", role="gm")
        return person

    def path(self, rest):
        return f"campaigns/{self.id}/{rest}"

    def open_session(self, *characters, **more):
        path = f"campaigns/{self.id}/sessions/"
        return self.gm.post(path, title="Evening", characters=characters, **more)["id"]
