"""Pages that keep themselves up to date."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial, wraps

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from endpoints.errors import NotLoggedIn
from endpoints.operations import Call
from sessions.core.feature import merged
from sessions.core.roles import Viewer
from sessions.live.drawing import REGION, Drawing, unmarked
from sessions.live.feeds import InboxFeed, message, stream
from sessions.live.rounds import Round
from sessions.live.screens import Context
from sessions.live.templatetags.regions import IN_SLOT, redraw_in_slot
from sessions.live.updates import Overtaken, Update, updating

View = Callable[..., HttpResponse]


class PageFeed(InboxFeed):
    """A page's live part: all of it at first, and then the regions that writes make stale."""

    large = behind = True

    def __init__(
        self, call: Call, template: str, view: Callable[[], Context], *, by_regions: bool
    ) -> None:
        super().__init__(call)
        self.template, self.view, self.by_regions = template, view, by_regions
        self.drawing, self.cursor = Drawing(), 0
        self._follow(view())

    def _follow(self, context: Context) -> None:
        self.journal_id, self.alone = context["journal_id"], context["viewer"].roster is None
        self.topics = {self.user.id, *context.get("follows", ())}

    def read(self, round: Round) -> str:
        viewer = Viewer(self.user.id, None if self.alone else round.roster)
        update = Update(round, self.drawing, viewer, self.view)
        outer = updating.set(update)
        try:
            told = self._draw(update)
        finally:
            updating.reset(outer)
        self.behind = self.unlogged = self.journal_id != round.journal_id
        self.cursor = round.head
        return (message(told) if told else "") + super().read(round)

    def _draw(self, update: Update) -> str | None:
        member = self.alone or self.user.id in update.round.roster.is_gm
        news = update.round.news(self.cursor) if member and not self.unlogged else None
        if news is not None:
            update.news = news
            if not update.everything and (self.by_regions or not update.seen):
                update.in_part = True
                with suppress(Overtaken):
                    return self.drawing.update(partial(_redraw, update))
        update.in_part = False
        self._follow(context := self.view())
        return self.drawing.replace(render_to_string(f"{self.template}#live", context))


def _redraw(update: Update, region: str) -> str | None:
    kind, *arguments = region.removeprefix(REGION).split(":")
    return (redraw_in_slot if kind == IN_SLOT else merged("redraw")[kind])(update, *arguments)


def live_page(
    template: str, *, urgent: bool = False, by_regions: bool = False
) -> Callable[[Callable[..., Context]], View]:
    """Make a view of a function that checks access and gives `journal_id`, `viewer` and more.

    The template's `live` partial is also served alone: once at `?live=once`, and kept up to date
    at `?live=stream`. An event that the viewer sees redraws all of it, or with `by_regions` only
    the regions that the event makes stale. So does a `notify` of any id in the context's `follows`.
    """

    def decorate(context_of: Callable[..., Context]) -> View:
        @wraps(context_of)
        def view(request: HttpRequest, **ids: str) -> HttpResponse:
            mode = request.GET.get("live")
            if not request.user.is_authenticated:
                if mode:
                    raise NotLoggedIn
                return redirect_to_login(request.get_full_path())
            call = Call.of_page(request)
            context = partial(context_of, call, **ids)
            if mode == "stream":
                feed = PageFeed(call, template, context, by_regions=by_regions)
                feed.urgent = urgent
                return stream(request, feed)
            if mode == "once":
                return HttpResponse(unmarked(render_to_string(f"{template}#live", context())))
            return HttpResponse(unmarked(render_to_string(template, context(), request)))

        return view

    return decorate
