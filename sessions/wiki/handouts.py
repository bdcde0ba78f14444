"""Show now: a page goes to its readers' inboxes, and opens by itself on their screens."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.translation import gettext
from pydantic import Field

from endpoints.answers import Answer
from endpoints.operations import Call, operation
from endpoints.writes import INBOX, notify
from rules.refusals import Refusal
from rules.refusals import gettext_noop as _
from rules.values import Id, Value
from sessions.core.access import session_of
from sessions.core.waiting import Tables, Waiting
from sessions.wiki.library import Library, find_page, lock_page
from sessions.wiki.models import Showing
from sessions.wiki.operations import Readers, set_readers


class Show(Value):
    readers: Readers | None = Field(default=None, description="Its readers from now on.")
    session: Id | None = Field(default=None, description="Of the whole table, only its players.")


class Shown(Answer):
    to: list[str] = Field(description="The users to whom it has gone.")


@operation("POST pages/{page_id}/show/", logged=True)
def show_page_now(call: Call, asked: Show, page_id: str) -> Shown:
    """Open a page on its readers' screens. It waits in their inboxes until it is seen. GM only."""
    page, library = lock_page(call.user, page_id)
    library.require_runs(page)
    if asked.readers is not None:
        set_readers(page, asked.readers, library)
    members = (page.campaign.members if page.for_table else page.chosen).exclude(user=call.user)
    if page.for_table and (session := session_of(page.campaign, asked.session)):
        members = members.filter(user__in=session.attendance.filter(left=False).values("player"))
    if not (shown_to := list(members)):
        raise Refusal("no_readers", _("There is nobody to show it to. Choose its readers first."))
    page.showings.filter(member__in=shown_to).delete()
    Showing.objects.bulk_create(Showing(page=page, member=member) for member in shown_to)
    for member in shown_to:
        notify(member.user_id + INBOX)
    return Shown(to=[member.user_id for member in shown_to])


@operation("POST pages/{page_id}/seen/")
def mark_page_seen(call: Call, page_id: str) -> None:
    """Take a page that you were shown out of your inbox."""
    page, _library = find_page(call.user, page_id)
    page.showings.filter(member__user=call.user).delete()
    notify(call.user.id + INBOX)


def pages_shown(tables: Tables) -> Iterator[Waiting]:
    showings = Showing.objects.filter(member__user=tables.user, member__campaign__in=tables.names)
    rows = showings.order_by("at").values_list("id", "page", "page__title", "member__campaign")
    for pk, page_id, title, campaign_id in rows:
        if Library(campaign_id, tables.viewers[campaign_id]).readable.filter(id=page_id).exists():
            text = gettext("The GM shows you: %(title)s") % {"title": title}
            yield tables.item("page", pk, campaign_id, text, reverse("page", args=[page_id]))
