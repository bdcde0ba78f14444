"""What a campaign's pages need to say where one is, and to lead back to one's sheet."""

from django import template

from accounts.models import User
from characters.models import Character
from sessions.core.models import Campaign

register = template.Library()


@register.simple_tag
def own_character(campaign: Campaign, user: User) -> Character | None:
    """The one that is in a session, or else the newest."""
    own = Character.objects.filter(
        owner=user, archived=False, seat__campaign=campaign, seat__npc=False
    )
    newest_first = own.only("name").order_by("-created")
    return newest_first.filter(seat__session__isnull=False).first() or newest_first.first()


@register.filter
def unfinished_sessions(campaign: Campaign) -> list[str]:
    """Their ids."""
    return list(campaign.sessions.filter(ended=None).order_by("id").values_list("id", flat=True))
