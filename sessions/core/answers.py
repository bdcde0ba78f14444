"""What the operations of several subjects answer with."""

from endpoints.answers import Answer
from sessions.core.shown import ShownCharacter, ShownEvent


class Logged(Answer):
    event: ShownEvent


class Played(Logged):
    character: ShownCharacter
