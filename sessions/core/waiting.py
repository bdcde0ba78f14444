"""What waits for a user, gathered from every feature and every campaign."""

from functools import cache

from pydantic import Field

from accounts.models import User
from endpoints.answers import Answer
from sessions.core.feature import Inbox, Stale, features
from sessions.core.models import Member
from sessions.core.roles import Roster, Viewer


class Waiting(Answer):
    id: str = Field(description="The same for as long as it waits.")
    kind: str = Field(description="Such as `request`, `challenge`, `turn` or `approval`.")
    campaign: str
    campaign_name: str
    text: str = Field(description="One line, in your language.")
    url: str = Field(description="The path of the page where it is dealt with.")
    character: str | None = Field(default=None, description="Whose roll is waited for, if one is.")
    request: str | None = Field(default=None, description="Send it with that roll.")


class Tables:
    """The campaigns of one user, or only one of them."""

    def __init__(self, user: User, only: str | None = None) -> None:
        members = Member.objects.filter(user=user, **{"campaign": only} if only else {})
        rows = list(members.values_list("campaign_id", "campaign__name", "gm"))
        self.user = user
        self.names = {campaign_id: name for campaign_id, name, _gm in rows}
        self.run = [campaign_id for campaign_id, _name, gm in rows if gm]
        self.viewers = {each: Viewer(user.id, Roster(each)) for each in self.names}

    def item(
        self, kind: str, key: str, campaign_id: str, text: str, url: str, **more: str
    ) -> Waiting:
        where = {"campaign": campaign_id, "campaign_name": self.names[campaign_id]}
        return Waiting(id=f"{kind}-{key}", kind=kind, text=text, url=url, **where, **more)

    def waiting(self) -> list[Waiting]:
        return [item for source in _sources() for item in source.find(self)] if self.names else []


@cache
def _sources() -> list[Inbox]:
    return [source for feature in features() for source in feature.inbox]


def may_change_an_inbox(stale: Stale) -> bool:
    topics = {topic.partition(":")[0] for topic in stale.topics}
    return stale.everything or any(topics.intersection(source.shows) for source in _sources())
