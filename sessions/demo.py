"""A sample table, made through the same operations that people use."""

from typing import Any

from django.http import HttpRequest

from accounts.models import User
from doors.operations import Call, Operation
from doors.writes import writing
from rules.samples import Sample
from rules.systems import SYSTEMS
from sessions.models import Campaign, Journal
from sessions.operations.actions import TAKING
from sessions.operations.characters import create_character
from sessions.operations.game_sessions import open_session
from sessions.seating import admit_player


def demo_table() -> tuple[User, User]:
    """The GM and a player of the sample table, which is made if it is missing."""
    with writing():
        for campaign in Campaign.objects.filter(demo=True):
            gm = campaign.members.filter(gm=True).order_by("id").first()
            player = campaign.members.filter(gm=False).order_by("id").first()
            if gm and player:
                return gm.user, player.user
        system = next(iter(SYSTEMS.values()))
        return _set_up(system.key, system.sample)


def _set_up(system: str, sample: Sample) -> tuple[User, User]:
    gm = User.objects.create_guest("GM")
    campaign = Campaign.objects.create(name=sample.campaign, system=system, demo=True)
    Journal.objects.create(id=campaign.id)
    campaign.members.create(user=gm, gm=True)
    campaign.invites.create()
    cast: dict[str, tuple[User, str]] = {}
    for number, (name, start) in enumerate(sample.characters.items(), 1):
        player = User.objects.create_guest(f"Player {number}")
        admit_player(player, campaign)
        new = {"system": system, "name": name, "campaign": campaign.id, **start}
        cast[name] = player, _do(player, create_character, new).id
    session = {"title": sample.tonight.title, "characters": [ids[1] for ids in cast.values()]}
    _do(gm, open_session, session, campaign_id=campaign.id)
    for name, action, asked in sample.tonight.steps:
        player, character_id = cast[name]
        _do(player, TAKING[f"{system}.{action}"], asked, character_id=character_id)
    return gm, next(iter(cast.values()))[0]


def _do(user: User, operation: Operation, raw: dict[str, Any], **ids: str) -> Any:
    call = Call(HttpRequest())
    call.request.user = user
    return operation.run(call, call.parse(operation.input, raw), **ids)
