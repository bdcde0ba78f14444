"""The page door: a form route for each operation that is not a plain read."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path, reverse
from django_htmx.http import HttpResponseClientRedirect

from doors.bodies import form_body
from doors.errors import WrongMethod, error_response
from doors.forms import FormReader
from doors.operations import Call, Operation
from doors.perform import admit, perform
from rules.refusals import Refusal


def go(page: str, *ids: str) -> HttpResponse:
    """Send the browser to another page."""
    return HttpResponseClientRedirect(reverse(page, args=ids))


def page_routes(operations: Iterable[Operation]) -> list[URLPattern]:
    return [_route(operation) for operation in operations if operation.method != "GET"]


def _route(operation: Operation) -> URLPattern:
    def enter(request: HttpRequest, **ids: str) -> HttpResponse:
        call = Call(request, from_page=True, form=FormReader())
        try:
            if request.method != "POST":
                raise WrongMethod
            admit(operation, call)
            answer = perform(operation, call, form_body(request), ids)
        except Refusal as refusal:
            # The page's script puts these messages at their fields, so what was typed stays.
            return error_response(refusal)
        if operation.page_reply:
            return operation.page_reply(call, answer)
        return HttpResponse(status=204)

    route = "".join([f"{operation.name}/", *(f"<slug:{name}>/" for name in operation.ids)])
    return path(route, enter, name=operation.name)
