"""Sample tables, made through the same operations that people use."""

import locale
import os
from datetime import timedelta
from typing import Any

from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.models import User
from endpoints.execute import execute
from endpoints.operations import Actor, Operation
from endpoints.writes import writing
from rules.actions import Right
from rules.samples import Evening, Phrase
from rules.system import System
from rules.systems import ACTIONS, SYSTEMS
from sessions.clocks.operations import create_clock, tick_clock
from sessions.core.models import Campaign, Event, Journal, Member
from sessions.game_sessions.operations import edit_session, end_session, open_session
from sessions.log.scenes import add_scene
from sessions.party.characters import create_character
from sessions.party.reviews import approve_character
from sessions.rolls.actions import TAKING


def demo_table() -> tuple[User, User]:
    """The GM and a player of the sample tables, one for each system, which are made if missing."""
    with writing(), translation.override(host_language()):
        members = Member.objects.filter(campaign__demo=True).order_by("id")
        gm, player = members.filter(gm=True).first(), members.filter(gm=False).first()
        if gm and player:
            return gm.user, player.user
        cast = max(len(system.sample.characters) for system in SYSTEMS.values())
        host = User.objects.create_guest(_("Narrator"))
        names = [_("Player %(number)s") % {"number": number + 1} for number in range(cast)]
        players = [User.objects.create_guest(name) for name in names]
        # The newest campaign is listed first.
        for system in reversed(SYSTEMS.values()):
            set_up(system, host, players)
        return host, players[0]


def host_language() -> str:
    given = filter(None, map(os.environ.get, ["LC_ALL", "LC_MESSAGES", "LANG"]))
    # Windows sets none of them, and calls its locale "Russian_Russia".
    name = next(given, None) or locale.getlocale()[0] or ""
    return "ru" if name.lower().startswith("ru") else "en"


def set_up(system: System, gm: User, players: list[User]) -> Campaign:
    sample = system.sample
    title = translated(sample.campaign)
    campaign = Campaign.objects.create(name=title, system=system.key, demo=True)
    Journal.objects.create(id=campaign.id)
    campaign.members.create(user=gm, gm=True)
    campaign.invites.create()
    cast: dict[str, tuple[User, str]] = {}
    for player, (name, answers) in zip(players, sample.characters.items(), strict=False):
        campaign.members.create(user=player)
        new = {"system": system.key, "name": name, "campaign": campaign.id, **answers}
        cast[name] = player, _do(player, create_character, new).id
        _do(gm, approve_character, {}, character_id=cast[name][1])
    past = _play(sample.past, campaign, gm, cast)
    _do(gm, end_session, {}, session_id=past)
    _do(gm, edit_session, {"summary": sample.past.summary}, session_id=past)
    _move_to_last_week(campaign)
    if sample.clock:
        clock = _do(gm, create_clock, {"name": sample.clock}, campaign_id=campaign.id)
        _do(gm, tick_clock, {"by": clock.segments // 2}, campaign_id=campaign.id, clock_id=clock.id)
    _play(sample.tonight, campaign, gm, cast)
    return campaign


def _move_to_last_week(campaign: Campaign) -> None:
    """Spread the log so far over an evening. Only a sample may: the log's own manager refuses."""
    events = list(Event.objects.filter(journal_id=campaign.id).order_by("seq"))
    began = timezone.now() - timedelta(days=7)
    for event in events:
        event.at = began + timedelta(minutes=11 * event.seq)
    Event._base_manager.bulk_update(events, ["at"])
    times = {event.action: event.at for event in events}
    campaign.sessions.update(opened=times["session.opened"], ended=times["session.ended"])


def _play(evening: Evening, campaign: Campaign, gm: User, cast: dict[str, tuple[User, str]]) -> str:
    characters = [character_id for _player, character_id in cast.values()]
    opening = {"title": evening.title, "characters": characters, **evening.opening}
    session_id: str = _do(gm, open_session, opening, campaign_id=campaign.id).id
    if evening.heading:
        _do(gm, add_scene, {"text": evening.heading}, campaign_id=campaign.id)
    for name, action, asked in evening.steps:
        key = f"{campaign.system}.{action}"
        player, character_id = cast.get(name, (gm, ""))
        ids = {"character_id": character_id, "session_id": session_id, "campaign_id": campaign.id}
        actor = player if ACTIONS[key].right in (Right.PLAY, Right.EDIT) else gm
        _do(actor, TAKING[key], asked, **{id: ids[id] for id in TAKING[key].ids})
    return session_id


def _do(user: User, operation: Operation, raw: dict[str, Any], **ids: str) -> Any:
    return execute(Actor(user), operation, translated(raw), ids=ids)


def translated(raw: Any) -> Any:
    if isinstance(raw, dict):
        return {name: translated(value) for name, value in raw.items()}
    if isinstance(raw, list):
        return [translated(value) for value in raw]
    return _(str(raw)) if isinstance(raw, Phrase) else raw
