"""Where a campaign's rolls are sent, and what is still to be sent."""

from datetime import UTC, datetime

from django.db import models

from rules.values import MAX_NAME, new_id
from sessions.chat.service import Address
from sessions.core.models import Campaign, GameSession

LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


class Bookmark(models.Model):
    """How far a campaign's log has been read into the outbox."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    seq = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return f"#{self.seq}"


class Destination(models.Model):
    """A chat that gets the rolls of one session, or those that no session's own chat gets."""

    id = models.CharField(primary_key=True, default=new_id, max_length=20)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="destinations")
    session = models.ForeignKey(GameSession, models.CASCADE, null=True, related_name="+")
    service = models.CharField(max_length=10)
    created = models.DateTimeField(auto_now_add=True)

    sender = models.CharField(max_length=20)
    secret = models.CharField(max_length=MAX_NAME)
    chat = models.CharField(max_length=40, default="")
    thread = models.CharField(max_length=20, default="")
    # Its bot listens there.
    commands = models.BooleanField(default=False)

    # Nothing is sent before this, so what is rolled meanwhile goes as one message.
    due = models.DateTimeField(default=LONG_AGO)
    # A worker is sending. If it dies, another takes over at this time.
    held_until = models.DateTimeField(default=LONG_AGO)
    # When those two were last set. If that is still to come, the clock has been put back.
    timed = models.DateTimeField(default=LONG_AGO)
    delivered = models.DateTimeField(null=True)
    failures = models.PositiveIntegerField(default=0)
    trouble = models.CharField(max_length=20, default="")
    said = models.CharField(max_length=MAX_NAME, default="")
    stopped = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.service} {self.sender}"

    @property
    def address(self) -> Address:
        return Address(self.sender, self.secret, self.chat, self.thread)


class Line(models.Model):
    """A line in the outbox. It is deleted once the service has taken it."""

    destination = models.ForeignKey(Destination, models.CASCADE, related_name="lines")
    text = models.TextField()
    test = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.text


class Answered(models.Model):
    """An event that a chat has had as the answer to a command, and must not get again."""

    destination = models.ForeignKey(Destination, models.CASCADE, related_name="+")
    seq = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return f"#{self.seq}"
