"""Declaring an operation: one function that pages, the API and any other caller share."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from inspect import getdoc
from types import ModuleType, NoneType
from typing import TYPE_CHECKING, Any, Literal, Self, TypeVar, cast, get_type_hints

from django.http import HttpRequest, HttpResponse
from pydantic import ValidationError

from endpoints.errors import Invalid, NotLoggedIn
from endpoints.files import ENVELOPE, MB, Gives, Takes
from endpoints.forms import FormReader
from rules.values import TYPED, Nothing, Value

if TYPE_CHECKING:
    from accounts.models import Token, User

ValueT = TypeVar("ValueT", bound=Value)
Reply = Callable[[HttpRequest, Any], HttpResponse]
# How it treats a token that is read-only or held to one campaign:
#   usual      it fits the limits if it only reads, and if all that it names is in that campaign
#   trimmed    it names no campaign, and its answer is cut down to the token's
#   writing    it only reads, but its answer lets the holder write
#   unlimited  no such token may call it
#   any        every token may
Tokens = Literal["usual", "trimmed", "writing", "unlimited", "any"]


def user_of(request: HttpRequest) -> "User":
    """For use behind a check of the login."""
    return cast("User", request.user)


def bearer_of(request: HttpRequest) -> str:
    """The secret that it carries as a token, good or not."""
    scheme, _space, secret = request.headers.get("Authorization", "").strip().partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else ""


@dataclass(frozen=True)
class Actor:
    """Who calls an operation. A caller that is not on HTTP gives a user and no more."""

    user: "User | None"
    token: "Token | None" = None
    request: HttpRequest | None = None
    # The request came from one of our pages, which log in by a cookie.
    from_page: bool = False

    @classmethod
    def of(cls, request: HttpRequest, *, from_page: bool = False) -> Self:
        user = user_of(request) if request.user.is_authenticated else None
        return cls(user, getattr(request, "auth", None), request, from_page)

    @property
    def browser(self) -> HttpRequest | None:
        """The request, if its cookies are what logs the actor in and out."""
        return self.request if self.from_page else None

    @property
    def bearer(self) -> str:
        return bearer_of(self.request) if self.request else ""

    @property
    def address(self) -> str:
        return str(self.request.META.get("REMOTE_ADDR", "")) if self.request else ""


@dataclass(frozen=True)
class Call:
    """One run of an operation or of a page. `form` is set when its input came as untyped text."""

    actor: Actor
    form: FormReader | None = None

    @classmethod
    def of_page(cls, request: HttpRequest) -> Self:
        return cls(Actor.of(request, from_page=True), FormReader())

    @property
    def user(self) -> "User":
        if self.actor.user is None:
            raise NotLoggedIn
        return self.actor.user

    @property
    def request(self) -> HttpRequest:
        """For what exists only on HTTP, such as a page or a stream."""
        if self.actor.request is None:
            raise TypeError("This can be called only over HTTP.")
        return self.actor.request

    def parse(self, model: type[ValueT], raw: Any, at: str = "") -> ValueT:
        """Validate the input, or the field of it `at` whose shape depends on the system."""
        if self.form:
            raw = self.form.typed(model, raw, at)
        try:
            return model.model_validate(raw, context=TYPED)
        except ValidationError as error:
            raise Invalid(error, at, self.form.name_of if self.form else str) from None


@dataclass(eq=False)
class Operation:
    name: str
    method: str
    path: str
    run: Callable[..., Any]
    about: str
    input: type[Value]
    answer: Any
    status: int = 200
    public: bool = False
    # Whether a caller who is no user has another right to it.
    admits: Callable[[Actor], object] = lambda actor: False
    # It takes or issues a secret, so its answer is never stored and it opens its own transaction.
    credentials: bool = False
    writes: bool = True
    # Its events tell of all that it changes on open pages. Otherwise it redraws every one in full.
    logged: bool = False
    tokens: Tokens = "usual"
    # The page that shows what a GET answers.
    page: str = ""
    tag: str = ""
    # Adds what the server knows to the input, before that is validated.
    complete: Callable[[Call, Any, dict[str, str]], Any] | None = None
    takes: Takes | None = None
    gives: Gives | None = None
    page_reply: Reply | None = field(default=None, init=False)

    @property
    def ids(self) -> list[str]:
        return re.findall(r"{(\w+)}", self.path)

    @property
    def in_query(self) -> bool:
        """Whether the API takes its input from the query string, and not from the body."""
        return self.method == "GET" or self.takes is not None

    @property
    def body_limit(self) -> int:
        return self.takes.limit + ENVELOPE if self.takes else MB

    def reply(self, function: Reply) -> Reply:
        """Say what a page gets on success. Without this, the page just redraws itself."""
        self.page_reply = function
        return function


def operation(route: str, **options: Any) -> Callable[[Callable[..., Any]], Operation]:
    """Declare `function(call, asked, **ids) -> answer` at a route such as "POST campaigns/".

    With `takes`, the function also gets `upload`.
    """
    method, path = route.split()

    def declare(function: Callable[..., Any]) -> Operation:
        types = get_type_hints(function)
        answer = None if types["return"] is NoneType else types["return"]
        defaults = {
            "name": function.__name__,
            "about": getdoc(function),
            "input": types.get("asked", Nothing),
            "answer": answer,
            "status": 200 if answer else 204,
            "writes": method != "GET",
            "tag": path.split("/")[0],
        }

        def run(call: Call, asked: Value, **ids: Any) -> Any:
            return function(call, asked, **ids) if "asked" in types else function(call, **ids)

        return Operation(method=method, path=path, run=run, **defaults | options)

    return declare


def operations_in(*modules: ModuleType) -> list[Operation]:
    values = (value for module in modules for value in vars(module).values())
    return [value for value in values if isinstance(value, Operation)]
