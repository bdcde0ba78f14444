"""Reading and dismissing one's notices."""

from datetime import datetime

from pydantic import Field

from accounts.models import Notice, User
from endpoints.answers import Answer, Listing
from endpoints.operations import Call, operation
from rules.refusals import NotFound
from sessions.core.shown import Named
from sessions.live.screens import Context, Screen, SheetScreen


class ShownNotice(Answer):
    id: str
    kind: str = Field(json_schema_extra={"enum": [*Notice.Kind.values]})
    campaign_name: str
    about: Named | None = Field(description="The member who was removed, and has returned.")
    created: datetime


def notices_of(user: User) -> list[ShownNotice]:
    notices = user.notices.select_related("about").order_by("created")
    return [ShownNotice.model_validate(notice, from_attributes=True) for notice in notices]


def on_any_screen(screen: Screen) -> Context:
    return {"notices": notices_of(screen.call.user)}


def on_sheet(screen: SheetScreen) -> Context:
    """Only where it explains why the character has no campaign."""
    return {} if screen.seat.campaign_id else on_any_screen(screen)


@operation("GET me/notices/", page="home", tag="accounts")
def list_notices(call: Call) -> Listing[ShownNotice]:
    """News for you: a campaign was deleted, you were removed, or a removed member is back."""
    return Listing(results=notices_of(call.user))


@operation("DELETE me/notices/{notice_id}/", tag="accounts")
def dismiss_notice(call: Call, notice_id: str) -> None:
    """Dismiss a notice."""
    if not call.user.notices.filter(id=notice_id).delete()[0]:
        raise NotFound
