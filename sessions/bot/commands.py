"""Which command does what, and the help that lists them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from django.db import transaction
from django.utils.translation import gettext

from rules.refusals import BadInput, Refusal
from rules.refusals import gettext_noop as _
from rules.results import Visibility
from rules.system import System
from rules.systems import SYSTEMS
from rules.typed import COMMAND, ROLL_COMMANDS, Typed
from sessions.bot import characters, linking, playing
from sessions.bot.talk import Order, Talk

Run = Callable[[Talk, Order], None]


@dataclass(frozen=True)
class Command:
    # The first is in the menu.
    names: tuple[str, ...]
    # Empty for one that only a button gives.
    title: str
    run: Run
    # It is for a character, so the user is asked which if that is not plain.
    played: bool = True
    linked: bool = True
    # It throws dice, and so can be done in secret.
    throws: bool = False


def _in_secret(visibility: Visibility, talk: Talk, order: Order) -> None:
    rest = Typed(order.text).rest
    text = rest if rest.startswith("/") else f"/r {rest}"
    if (inner := _find(text, talk.campaign.rules)) is None or not inner.throws:
        message = _("Only a roll can be secret. Write it after the command, as you would after /r.")
        raise BadInput("invalid", message)
    inner.run(talk, order.but(text=text, visibility=visibility))


def _help(talk: Talk, order: Order) -> None:
    system = talk.campaign.rules
    lines = [*map(gettext, system.books.examples), "/r 2d6 + 3", ""]
    lines += [f"/{name} — {title}" for name, title in menu([system]).items()]
    if talk.viewer is None:
        lines += [
            "",
            gettext("To roll as your character, press “Play from Telegram” on its sheet."),
        ]
    talk.say("\n".join(lines), ours=True)


def _cancel(talk: Talk, order: Order) -> None:
    talk.reply(gettext("Nothing has changed."))


_ROLL = Command(
    ROLL_COMMANDS, _("Roll dice, or traits by name"), playing.roll, linked=False, throws=True
)
_SECRET = ("private", "gr", "gmroll", "тайно", "blind", "вслепую")
_COMMON = [
    Command(("me", "sheet", "tracks", "лист"), _("Show my tracks"), characters.show_tracks),
    Command(("answer", "ответ"), _("Make the roll that is asked for"), playing.answer, throws=True),
    Command(_SECRET[:4], _("Roll for me and the GM"), partial(_in_secret, "private")),
    Command(_SECRET[4:], _("Roll for the GM alone"), partial(_in_secret, "blind")),
    Command(("char", "перс"), _("Choose my character"), characters.choose, played=False),
    Command(("mute",), _("Stop calling me"), partial(linking.call_me, False), played=False),
    Command(("unmute",), _("Call me again"), partial(linking.call_me, True), played=False),
    Command(("unlink",), _("Unlink my account"), linking.unlink, played=False, linked=False),
    Command(("help", "start", "помощь"), _("List the commands"), _help, False, linked=False),
]
_BY_BUTTON = [
    Command(("undo",), "", playing.undo),
    Command(("decline",), "", playing.decline),
    Command(("cancel",), "", _cancel, played=False),
]


def _of_system(system: System) -> Iterator[Command]:
    yield _ROLL
    for names, title in system.books.rolls.items():
        yield Command(names, title, playing.roll, linked=False, throws=True)
    for each in system.books.commands:
        run = partial(playing.keep_books, command=each)
        yield Command(tuple(each.names), each.title, run, throws=each.action.throws)


def menu(systems: Iterable[System]) -> dict[str, str]:
    commands = [*(command for system in systems for command in _of_system(system)), *_COMMON]
    return {command.names[0]: gettext(command.title) for command in commands}


def _name_of(text: str) -> str:
    found = COMMAND.match(text)
    return (found["name"] or "").lower() if found else ""


def _find(text: str, system: System, *more: Command) -> Command | None:
    name = _name_of(text)
    known = (*_of_system(system), *_COMMON, *more)
    return next((command for command in known if name in command.names), None)


def is_a_command(text: str) -> bool:
    """In any system. The rest of what begins with a slash may be for another bot."""
    return any(_find(text, system) for system in SYSTEMS.values())


def obey(talk: Talk, order: Order) -> bool:
    """Carry out a command, or say why not. Says whether it was carried out."""
    buttons = _BY_BUTTON if talk.heard.press else ()
    try:
        with transaction.atomic():
            if (command := _find(order.text, talk.campaign.rules, *buttons)) is None:
                raise BadInput("invalid", _("There is no such command in this game. See /help."))
            if command.linked:
                talk.require_link()
            # Nobody else saw it typed, so it is between the player and the GM.
            if talk.heard.private and not talk.heard.press and command.run is playing.roll:
                order = order.but(visibility="private")
            if not command.played or characters.find_character(talk, order):
                command.run(talk, order)
    except Refusal as refusal:
        talk.messages.clear()
        _refuse(talk, order, refusal)
        return False
    return True


def _refuse(talk: Talk, order: Order, refusal: Refusal) -> None:
    choices = refusal.extra.get("choices", [])
    name, chosen = _name_of(order.text), talk.seat.pk if talk.seat else None
    # A choice is the roll alone, so what it was wrapped in goes back around it.
    around = f"/{name} " if name in (*_SECRET, "answer", "ответ") else ""
    same = order if name in ("char", "перс") else order.but(character=chosen)
    offers = [(each["name"], same.but(text=around + each["expression"])) for each in choices]
    talk.refuse(refusal, talk.keys(offers))
