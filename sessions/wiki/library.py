"""A campaign's pages as one viewer may see them. Every way out goes through here."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q, QuerySet

from accounts.models import User
from endpoints.writes import notify
from rules.refusals import Forbidden, NotFound
from rules.refusals import gettext_noop as _
from sessions.core.journal import lock
from sessions.core.models import Seat
from sessions.core.roles import Roster, Viewer
from sessions.gm_notes.models import GmNote
from sessions.plans.schedule import PLANS, runs, to_come
from sessions.wiki.models import Page, Pin

CHOSEN = Page.chosen.through.objects


def pins_at(*game_ids: str) -> QuerySet[Pin]:
    """Each id is a plan's or a session's."""
    return Pin.objects.filter(
        Q(session__in=game_ids) | Q(plan__in=game_ids) | Q(plan__session__in=game_ids)
    )


@dataclass
class Library:
    campaign_id: str
    viewer: Viewer

    @cached_property
    def _as_a_player(self) -> set[str]:
        """Others' pages that are pinned to a game, still to end, in which this GM only plays."""
        viewer, roster = self.viewer, self.viewer.roster
        if roster is None or not (viewer.gm and viewer.has_co_gms):
            return set()
        games = [session for user, session in roster.gms_playing if user == viewer.user_id]
        # One that is called off may yet be brought back.
        plans = PLANS.filter(campaign=self.campaign_id, session=None)
        awaited = plans.filter(cancelled=False) | to_come(plans)
        games += [plan.id for plan in awaited if not runs(plan, viewer)]
        pins = pins_at(*games).filter(session__ended=None, plan__session__ended=None)
        return set(pins.exclude(page__author=viewer.user_id).values_list("page", flat=True))

    @property
    def _all(self) -> QuerySet[Page]:
        return Page.objects.filter(campaign=self.campaign_id).defer("words")

    @property
    def _editable(self) -> Q:
        if self.viewer.gm:
            return ~Q(id__in=self._as_a_player) & Q(campaign=self.campaign_id)
        return Q(author=self.viewer.user_id, by_gm=False)

    @property
    def readable(self) -> QuerySet[Page]:
        given = CHOSEN.filter(member__user=self.viewer.user_id).values("page")
        return self._all.filter(self._editable | Q(for_table=True) | Q(id__in=given), removed=False)

    @property
    def removed(self) -> QuerySet[Page]:
        return self._all.filter(self._editable, removed=True)

    def runs(self, page_id: str) -> bool:
        return self.viewer.gm and page_id not in self._as_a_player

    def may_edit(self, page: Page) -> bool:
        return self.runs(page.id) or (page.author_id == self.viewer.user_id and not page.by_gm)

    def require_runs(self, page: Page) -> None:
        if not self.runs(page.id):
            raise Forbidden("gm_only", _("Only the GM can do this."))

    def require_may_edit(self, page: Page) -> None:
        if not self.may_edit(page):
            raise Forbidden("not_yours", _("Only the page's author or the GM can do this."))

    def notes_on(self, *page_ids: str) -> list[GmNote]:
        """The viewer's own secret texts, and those that other GMs have shared."""
        notes = GmNote.objects.filter(
            Q(author=self.viewer.user_id) | Q(shared=True),
            campaign=self.campaign_id,
            subject_id__in=list(filter(self.runs, page_ids)),
        )
        return list(notes.select_related("author").order_by("id"))

    @cached_property
    def characters(self) -> dict[str, str]:
        """The names of those that the viewer knows of, the ones in play first."""
        seats = Seat.objects.filter(campaign=self.campaign_id)
        seats = seats.order_by("character__archived", "character__created")
        rows = seats.values_list("pk", "character__name", "secret", "session")
        return {pk: name for pk, name, *where in rows if self.viewer.knows(*where)}

    def of(self, user_id: str) -> "Library":
        return Library(self.campaign_id, Viewer(user_id, self.viewer.roster))

    def readers_of(self, page: Page) -> set[str]:
        """As it is stored now, and whether or not it has been removed."""
        assert self.viewer.roster is not None
        members = self.viewer.roster.is_gm.keys()
        if page.for_table:
            return set(members)
        chosen = CHOSEN.filter(page=page).values_list("member__user", flat=True)
        return {*chosen, *(user for user in members if self.of(user).may_edit(page))}


def wake(user_ids: set[str]) -> None:
    """No event tells of a page, so the screens of those who read it are woken by name."""
    for user_id in user_ids:
        notify(user_id)


def find_page(user: User, page_id: str, *, or_removed: bool = False) -> tuple[Page, Library]:
    campaign_id = Page.objects.filter(id=page_id).values_list("campaign", flat=True).first()
    library = Library(campaign_id or "", Roster(campaign_id or "").viewer(user.id))
    pages = library.readable | library.removed if or_removed else library.readable
    if (page := pages.filter(id=page_id).first()) is None:
        raise NotFound
    return page, library


def lock_page(user: User, page_id: str, *, or_removed: bool = False) -> tuple[Page, Library]:
    """One that the user may edit."""
    page, library = find_page(user, page_id, or_removed=or_removed)
    if lock(page.campaign_id):
        page, library = find_page(user, page_id, or_removed=or_removed)
    library.require_may_edit(page)
    return page, library
