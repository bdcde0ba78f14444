"""The circumstances of a roll: who asked for it, who may see it, and whose dice are thrown."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, get_args

from django.db.models import Exists, OuterRef, Q, QuerySet

from rules.actions import Action
from rules.dice import Dice, FairDice, HandDice
from rules.refusals import Forbidden, Refusal
from rules.refusals import gettext_noop as _
from rules.results import Roll, Visibility
from sessions.core.models import Campaign, Event, GameSession, Prompt, Seat
from sessions.core.roles import Viewer
from sessions.core.visibility import sees_outcome


def pending(character_id: str) -> QuerySet[Prompt]:
    return all_pending().filter(character_id=character_id)


def all_pending() -> QuerySet[Prompt]:
    """What was asked in a session sleeps through a later pause, and lapses at its end.

    A secret roll stays asked for, or a player who has seen the request would make it in the open.
    """
    paused_since = Event.objects.filter(
        session=OuterRef("event__session"), action="session.paused", seq__gt=OuterRef("event__seq")
    )
    secret = ~Q(event__visibility="table") & Q(event__revealed=False, character__seat__session=None)
    in_play = (
        Q(event__session=None)
        | Q(event__session__state=GameSession.State.RUNNING)
        | Q(~Exists(paused_since) | secret, event__session__state=GameSession.State.PAUSED)
    )
    prompts = Prompt.objects.filter(in_play, closed=False)
    return prompts.filter(answer=None, declined=False).select_related("event").order_by("id")


def known_last_roll(seat: Seat, viewer: Viewer) -> Event | None:
    roll = seat.last_roll
    return roll if roll and sees_outcome(roll, viewer) else None


@dataclass(frozen=True)
class RollContext:
    """A roll is at least as secret as the request or the roll that caused it."""

    asked: Roll
    prompt: Prompt | None = None
    cause: Event | None = None
    betrays: bool = False

    @classmethod
    def of(cls, action: Action, asked: Roll, seat: Seat, viewer: Viewer) -> "RollContext":
        if asked.request or action.answers:
            prompts = pending(seat.character_id).filter(action=seat.character.rules.key_of(action))
            prompt = (prompts.filter(event_id=asked.request) if asked.request else prompts).first()
            if prompt is None:
                raise Refusal("not_asked", _("Nobody is waiting for this roll any more."))
            return cls(asked, prompt, prompt.event)
        cause = known_last_roll(seat, viewer) if action.follows else None
        return cls(asked, cause=cause, betrays=action.betrays)

    @property
    def visibility(self) -> str:
        if self.betrays and self.hidden_difficulty:
            return "blind"
        inherited = self.cause.visibility if self.cause and self.cause.concealed else "table"
        return max(self.asked.visibility, inherited, key=get_args(Visibility).index)

    @property
    def hidden_difficulty(self) -> bool:
        return self.cause is not None and self.cause.hidden_difficulty and not self.cause.revealed

    def withholds_odds(self, viewer: Viewer) -> bool:
        if self.cause is None or viewer.runs(self.cause.session_id):
            return False
        return self.hidden_difficulty or not sees_outcome(self.cause, viewer)

    def refuse_probing(self, viewer: Viewer) -> None:
        """Being told how many dice a roll takes would give its difficulty away, unlogged."""
        if self.asked.faces is not None and self.hidden_difficulty and self.withholds_odds(viewer):
            message = _("A roll with a hidden difficulty is thrown by the server.")
            raise Forbidden("hidden_by_hand", message, field="faces")

    def fields(self) -> dict[str, Any]:
        # Outside its paused session, a GM who only plays there would see a secret answer.
        asked_in = self.prompt.event.session_id if self.prompt else None
        secret = self.visibility != "table" or self.hidden_difficulty
        return ({"session_id": asked_in} if asked_in and secret else {}) | {
            "label": self.asked.label or (self.cause.label if self.cause else ""),
            "visibility": self.visibility,
            "hidden_difficulty": self.hidden_difficulty,
            "cause": self.cause,
        }


def may_hand_roll(campaign: Campaign | None, gm: bool) -> bool:
    return campaign is None or campaign.hand_rolls or gm


@contextmanager
def throwing(
    faces: Sequence[int] | None, visibility: str, campaign: Campaign | None, gm: bool
) -> Iterator[Dice]:
    """The server's dice, or the faces thrown by hand, all of which must be used."""
    if faces is None:
        yield FairDice()
        return
    if not may_hand_roll(campaign, gm):
        message = _("The GM has turned off hand-rolled dice.")
        raise Forbidden("hand_rolls_off", message, field="faces")
    if visibility == "blind" and not gm:
        message = _("A roll that only the GM sees is thrown by the server.")
        raise Forbidden("blind_by_hand", message, field="faces")
    dice = HandDice(faces)
    yield dice
    dice.refuse_leftovers()


def thrown(dice: Dice) -> dict[str, Any]:
    """The fields that make an event a roll."""
    return {
        "kind": Event.Kind.ROLL,
        "scope": Event.Scope.TABLE,
        "dice": [die.model_dump() for die in dice.thrown],
        "hand_rolled": isinstance(dice, HandDice),
    }
