"""Telling a chat what a command has logged, as each reader may see it."""

from collections.abc import Iterator

from django.utils import timezone, translation
from django.utils.translation import gettext as _

from sessions.bot.models import Link
from sessions.bot.talk import Offer, Order, Talk, direct_message
from sessions.chat.models import Answered
from sessions.core.event_text import unmarked_text
from sessions.core.models import Event
from sessions.core.roles import Viewer
from sessions.core.shown import ShownEvent
from sessions.core.visibility import show_event


def _line(shown: ShownEvent) -> str:
    return f"#{shown.seq} {shown.text}"


def tell(talk: Talk, event: Event, own: ShownEvent) -> None:
    """`own` is the event as its maker sees it."""
    public = show_event(event, talk.roster.onlooker())
    is_roll, in_group = event.kind == Event.Kind.ROLL, not talk.heard.private
    if public and public.result is not None and in_group:
        talk.say(_line(public), talk.keys(_follow_ups(talk, public, own)))
        if is_roll:
            rows = (Answered(destination=each, seq=event.seq) for each in talk.destinations)
            Answered.objects.bulk_create(rows)
        return
    talk.confide(_line(own), talk.keys(_follow_ups(talk, own, own)))
    if is_roll and not (public and public.result is not None):
        _tell_those_who_may_see(talk, event)


def _follow_ups(talk: Talk, shown: ShownEvent, own: ShownEvent) -> Iterator[Offer]:
    """By what the reader sees: a button that came only with points to spend would tell of them."""
    if talk.seat is None or shown.result is None:
        return
    order = Order(text="", character=talk.seat.pk, about=shown.id)
    name = "" if talk.heard.private else f" · {talk.seat.character.name}"
    if shown.kind == Event.Kind.ROLL:
        for command in talk.campaign.rules.books.commands:
            if command.after(shown.result):
                yield _(command.title) + name, order.but(text=f"/{command.names[0]}")
    elif own.may_undo:
        yield _("Undo") + name, order.but(text="/undo")


def _tell_those_who_may_see(talk: Talk, event: Event) -> None:
    links = Link.objects.filter(service=talk.token.service_name, sender=talk.token.sender)
    for link in links.filter(user__in=talk.roster.is_gm).exclude(user=event.actor_id):
        shown = show_event(event, Viewer(link.user_id, talk.roster))
        if shown and shown.result is not None:
            with translation.override(link.language):
                text = f"{talk.campaign.name} · {_line(shown)}"
            talk.messages.append(direct_message(talk.token, link, talk.escape(text)))


def tell_unlogged(talk: Talk, action: str, fields: dict[str, object]) -> None:
    """A visitor's dice, in the words that the log would use."""
    event = Event(action=action, seq=0, at=timezone.now(), **fields)
    shown = show_event(event, talk.roster.onlooker())
    assert shown is not None
    talk.say(unmarked_text(shown.model_copy(update={"actor_name": talk.heard.name})))
