"""The people and the absent characters of an imported campaign, who are only names."""

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import Model
from django.utils import timezone

from accounts.models import User
from characters.models import Character
from sessions.core.models import Campaign, Journal, Seat


def _mark(campaign_id: str) -> str:
    return f"{UNUSABLE_PASSWORD_PREFIX}imported with {campaign_id}"


def placeholder_user(campaign: Campaign, user_id: str, name: str) -> User:
    """With no username, password or membership, there is no way to log in as one."""
    return User(id=user_id, name=name, password=_mark(campaign.id), joined=timezone.now())


def is_placeholder(user: User, campaign_id: str) -> bool:
    return user.password == _mark(campaign_id)


def placeholder_character(campaign: Campaign, character_id: str, name: str) -> list[Model]:
    """What a session's attendance can point to: a blank character that nobody can open."""
    owner = placeholder_user(campaign, character_id, name)
    character = Character(id=character_id, owner_id=owner.id, system=campaign.system, name=name)
    character.archived, character.created = True, timezone.now()
    character.write_sheet(campaign.rules.sheet.model_validate({}))
    return [owner, character, Journal(id=character_id), Seat(character_id=character_id)]


def delete_placeholders(campaign_id: str) -> None:
    """Once the campaign is deleted, nothing needs their names."""
    people = User.objects.filter(password=_mark(campaign_id))
    characters = Character.objects.filter(owner__in=people)
    Journal.objects.filter(id__in=characters.values("id")).delete()
    characters.delete()
    people.delete()
