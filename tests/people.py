"""People who use the API and the pages, in this process or on a running server."""

import json
import ssl

import httpx

from tests.clients import new_client

PASSWORD = "a long quiet night"
# httpx would read every root certificate for each person, and the servers are plain HTTP.
NO_ROOTS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def _factories():
    """Imported late: the benchmark uses this module with no Django set up."""
    from tests import factories

    return factories


class Person:
    """Calls the API with a token. Each call asserts its status, and returns the JSON."""

    def __init__(self, id="", token="", origin=None, language="en"):
        self.id, self.token, self.origin, self.language = id, token, origin, language
        self.http = None
        if origin:
            self.http = httpx.Client(base_url=origin, trust_env=False, timeout=30, verify=NO_ROOTS)

    @classmethod
    def of(cls, user):
        """A user of this process's database."""
        from accounts.models import Token

        return cls(user.id, Token(user=user, name="API").issue())

    @classmethod
    def named(cls, username, origin=None):
        """Someone with an account. Only the API can make one on a running server."""
        if origin:
            return cls.signed_up(username, origin)
        return cls.of(_factories().UserFactory(username=username))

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
        return new_client().generic(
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

    @property
    def user(self):
        from accounts.models import User

        return User.objects.get(id=self.id)

    def browser(self):
        """Django's test client, logged in by cookie."""
        client = new_client(headers={"Accept-Language": self.language})
        client.force_login(self.user, "django.contrib.auth.backends.ModelBackend")
        return client

    def submit(self, operation, *ids, expect=None, **form):
        """Send a page's form."""
        response = self.browser().post("/".join(["/do", operation, *ids, ""]), form)
        allowed = [expect] if expect else [200, 204]
        assert response.status_code in allowed, (response.status_code, response.content.decode())
        return response

    def page(self, path, expect=200):
        response = self.browser().get(path)
        assert response.status_code == expect
        return response.content.decode()


class Table:
    """A campaign with the usual cast. The stranger has an account, and no place in it.

    Factories make it in this process, and the API on the running server at `origin`.
    """

    def __init__(self, system="ghouls", origin=None, suffix="", **house_rules):
        self.system, self.origin = system, origin
        self.gm, self.player, self.fellow, self.stranger = (
            Person.named(name + suffix, origin) for name in ("gm", "player", "fellow", "stranger")
        )
        new = {"name": "Night", "system": system, "house_rules": house_rules}
        if origin:
            made = self.gm.post("campaigns/", **new)
            self.id, self.invite = made["id"], made["invite_code"]
        else:
            made = _factories().CampaignFactory(gm__user=self.gm.user, **new)
            self.id, self.invite = made.id, made.invites.get().code
        for person in (self.player, self.fellow):
            self.admit(person)

    @property
    def campaign(self):
        from sessions.models import Campaign

        return Campaign.objects.get(id=self.id)

    def admit(self, person):
        if self.origin:
            person.post(f"invites/{self.invite}/accept/")
        else:
            _factories().MemberFactory(campaign=self.campaign, user=person.user)

    def character(self, owner, name="Moth", **sheet):
        """The id of an approved character with this sheet."""
        new = {"system": self.system, "name": name, "sheet": sheet}
        if not self.origin:
            return _factories().CharacterFactory(owner=owner.user, campaign=self.campaign, **new).id
        made = owner.post("characters/", campaign=self.id, **new)
        if not made["approved"]:
            self.gm.post(f"characters/{made['id']}/approve/")
        return made["id"]

    def co_gm(self, username="co-gm"):
        person = Person.named(username, self.origin)
        self.admit(person)
        self.gm.patch(f"campaigns/{self.id}/members/{person.id}/", role="gm")
        return person

    def path(self, rest):
        return f"campaigns/{self.id}/{rest}"

    def open_session(self, *characters, **more):
        path = f"campaigns/{self.id}/sessions/"
        return self.gm.post(path, title="Evening", characters=characters, **more)["id"]


def names(listing):
    return [item["name"] for item in listing["results"]]
