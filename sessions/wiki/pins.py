"""Pinning a page to a plan or a session, to have it on the dashboard."""

from django.db.models import QuerySet

from endpoints.operations import Call, operation
from rules.refusals import NotFound
from sessions.core.models import GameSession
from sessions.plans.schedule import PLANS, require_runs
from sessions.wiki.library import Library, lock_page, pins_at, wake
from sessions.wiki.models import Page, Pin
from sessions.wiki.shown import ShownPage, show_page


def pinned_at(game_id: str, library: Library) -> QuerySet[Page]:
    return library.readable.filter(id__in=pins_at(game_id).values("page")).order_by("key")


def _pin_for(page: Page, game_id: str, library: Library) -> Pin:
    """Unsaved. A plan that has been opened stands for its session."""
    library.require_runs(page)
    plan = PLANS.filter(id=game_id, campaign=page.campaign_id).first()
    if plan and not plan.session_id:
        require_runs(plan, library.viewer)
        return Pin(page=page, plan=plan)
    sessions = GameSession.objects.filter(campaign=page.campaign_id)
    if (session := sessions.filter(id=plan.session_id if plan else game_id).first()) is None:
        raise NotFound
    library.viewer.require_gm(session.id)
    return Pin(page=page, session=session)


def _change(call: Call, page_id: str, game_id: str, *, pinned: bool) -> ShownPage:
    page, library = lock_page(call.user, page_id)
    pin, before = _pin_for(page, game_id, library), library.readers_of(page)
    pins_at(pin.plan_id or pin.session_id or "").filter(page=page).delete()
    if pinned:
        pin.save()
    wake({user for user in before | library.readers_of(page) if library.of(user).viewer.gm})
    return show_page(page, library)


@operation("PUT pages/{page_id}/pins/{game_id}/", logged=True)
def pin_page(call: Call, page_id: str, game_id: str) -> ShownPage:
    """Pin a page to a plan or a session, by its id. GM only.

    Until that game ends, a GM who plays in it reads the page only as a player would.
    """
    return _change(call, page_id, game_id, pinned=True)


@operation("DELETE pages/{page_id}/pins/{game_id}/", logged=True)
def unpin_page(call: Call, page_id: str, game_id: str) -> ShownPage:
    """Take that pin out. GM only."""
    return _change(call, page_id, game_id, pinned=False)
