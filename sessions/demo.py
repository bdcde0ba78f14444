"""Sample tables, made through the same operations that people use."""

import locale
import os
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.models import User
from endpoints.execute import execute
from endpoints.operations import Actor, Operation
from endpoints.writes import writing
from rules.actions import Right
from rules.samples import Chronicle, Evening, Phrase
from rules.system import System
from rules.systems import ACTIONS, SYSTEMS
from sessions.clocks.operations import create_clock, tick_clock
from sessions.core.models import Campaign, Event, Journal, Member
from sessions.covers.operations import set_cover_picture, write_pitch
from sessions.experience.awards import award_session
from sessions.experience.proposals import propose
from sessions.game_sessions.operations import edit_session, end_session, open_session
from sessions.log.scenes import add_scene
from sessions.party.characters import create_character
from sessions.party.portraits import set_portrait
from sessions.party.reviews import approve_character
from sessions.plans.operations import create_plan
from sessions.plans.sign_ups import sign_up_for_plan
from sessions.rolls.actions import TAKING
from sessions.story.posts import add_note
from sessions.wiki.operations import create_page, edit_page
from sessions.wiki.pictures import add_page_picture
from sessions.wiki.pins import pin_page

# Each character's player and id, by its name in the sample.
Cast = dict[str, tuple[User, str]]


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
            set_up(system, host, players, system.sample.chronicle)
        return host, players[0]


def host_language() -> str:
    given = filter(None, map(os.environ.get, ["LC_ALL", "LC_MESSAGES", "LANG"]))
    # Windows sets none of them, and calls its locale "Russian_Russia".
    name = next(given, None) or locale.getlocale()[0] or ""
    return "ru" if name.lower().startswith("ru") else "en"


def set_up(
    system: System, gm: User, players: list[User], chronicle: Chronicle | None = None
) -> Campaign:
    sample = system.sample
    title = translated(sample.campaign)
    campaign = Campaign.objects.create(name=title, system=system.key, demo=True)
    Journal.objects.create(id=campaign.id)
    campaign.members.create(user=gm, gm=True)
    campaign.invites.create()
    cast: Cast = {}
    for player, (name, answers) in zip(players, sample.characters.items(), strict=False):
        campaign.members.create(user=player)
        new = {"system": system.key, "name": name, "campaign": campaign.id, **answers}
        cast[name] = player, _do(player, create_character, new).id
        _do(gm, approve_character, {}, character_id=cast[name][1])
    if chronicle:
        _illustrate(chronicle, campaign, gm, cast)
    past = _play(sample.past, campaign, gm, cast)
    _do(gm, end_session, {}, session_id=past)
    _do(gm, edit_session, {"summary": sample.past.summary}, session_id=past)
    if chronicle:
        _do(gm, award_session, {"amount": 8, "reason": _("For the evening")}, session_id=past)
        _write_posts(chronicle, campaign, gm, cast)
    _move_to_last_week(campaign)
    if sample.clock:
        clock = _do(gm, create_clock, {"name": sample.clock}, campaign_id=campaign.id)
        _do(gm, tick_clock, {"by": clock.segments // 2}, campaign_id=campaign.id, clock_id=clock.id)
    pages = _prepare(chronicle, campaign, gm, cast) if chronicle else []
    tonight = _play(sample.tonight, campaign, gm, cast)
    for page_id in pages:
        _do(gm, pin_page, {}, page_id=page_id, game_id=tonight)
    return campaign


def _illustrate(chronicle: Chronicle, campaign: Campaign, gm: User, cast: Cast) -> None:
    _do(gm, write_pitch, {"pitch": chronicle.pitch}, campaign_id=campaign.id)
    _upload(gm, set_cover_picture, chronicle.pictures / "cover.webp", campaign_id=campaign.id)
    for number, (player, character) in enumerate(cast.values(), 1):
        _upload(player, set_portrait, chronicle.pictures / f"{number}.webp", character_id=character)


def _write_posts(chronicle: Chronicle, campaign: Campaign, gm: User, cast: Cast) -> None:
    first_player = next(iter(cast.values()))[0]
    for place, (name, text) in enumerate(chronicle.posts, 1):
        author, character = cast.get(name, (gm, None))
        awaited = [first_player.id] if place == len(chronicle.posts) else []
        post = {"text": text, "character": character, "waits_for": awaited}
        _do(author, add_note, post, campaign_id=campaign.id)


def _prepare(chronicle: Chronicle, campaign: Campaign, gm: User, cast: Cast) -> list[str]:
    """Pages, the next game and a proposal. Gives the pages' ids."""
    pages = [_do(gm, create_page, page, campaign_id=campaign.id) for page in chronicle.pages]
    map = _upload(gm, add_page_picture, chronicle.pictures / "map.webp", page_id=pages[0].id)
    _do(gm, edit_page, {"text": f"{map.markdown}\n\n{pages[0].text}"}, page_id=pages[0].id)
    [(first_player, _first), *others] = cast.values()
    _do(gm, edit_page, {"readers": [first_player.id]}, page_id=pages[-1].id)
    next_week = (timezone.now() + timedelta(days=7)).replace(minute=0, second=0, microsecond=0)
    game = {"title": chronicle.next_game, "at": next_week.isoformat(), "seats": len(cast)}
    plan = _do(gm, create_plan, game, campaign_id=campaign.id)
    for player, character in others[:2]:
        _do(player, sign_up_for_plan, {"character": character}, plan_id=plan.id)
    name, action, asked = chronicle.wish
    wish = {"action": f"{campaign.system}.{action}", "input": asked}
    _do(
        cast[name][0],
        propose,
        wish | {"note": _("I have been practising.")},
        character_id=cast[name][1],
    )
    return [page.id for page in pages]


def _move_to_last_week(campaign: Campaign) -> None:
    """Spread the log so far over an evening. Only a sample may: the log's own manager refuses."""
    events = list(Event.objects.filter(journal_id=campaign.id).order_by("seq"))
    began = timezone.now() - timedelta(days=7)
    for event in events:
        event.at = began + timedelta(minutes=11 * event.seq)
    Event._base_manager.bulk_update(events, ["at"])
    times = {event.action: event.at for event in events}
    campaign.sessions.update(opened=times["session.opened"], ended=times["session.ended"])


def _play(evening: Evening, campaign: Campaign, gm: User, cast: Cast) -> str:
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


def _upload(user: User, operation: Operation, picture: Path, **ids: str) -> Any:
    return execute(Actor(user), operation, {}, ids=ids, file=picture.open("rb"))


def translated(raw: Any) -> Any:
    if isinstance(raw, dict):
        return {name: translated(value) for name, value in raw.items()}
    if isinstance(raw, list):
        return [translated(value) for value in raw]
    return _(str(raw)) if isinstance(raw, Phrase) else raw
