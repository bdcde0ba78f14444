"""The bots that listen, who is linked to them, and what they have heard and have yet to say."""

from django.db import models
from django.utils import timezone

from accounts.models import Pass, User
from rules.values import MAX_NAME, new_id
from sessions.chat.models import LONG_AGO
from sessions.core.models import Campaign


class Bot(models.Model):
    """How listening with one token goes. The token itself stays with the chats that use it."""

    # A digest of the token.
    id = models.CharField(primary_key=True, max_length=20)
    # The worker that polls. If it dies, another takes over at this time.
    holder = models.CharField(max_length=20, default="")
    held_until = models.DateTimeField(default=LONG_AGO)
    # It rises when a GM asks for the checks again.
    attempt = models.PositiveIntegerField(default=0)
    username = models.CharField(max_length=64, default="")
    hears_all = models.BooleanField(default=False)
    listening = models.BooleanField(default=False)
    trouble = models.CharField(max_length=20, default="")
    said = models.CharField(max_length=MAX_NAME, default="")

    def __str__(self) -> str:
        return self.username


class SetUp(models.Model):
    """A token that a GM has pasted. Its bot listens for a while, to find its chats."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    service = models.CharField(max_length=10)
    sender = models.CharField(max_length=20)
    secret = models.CharField(max_length=MAX_NAME)
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.service} {self.sender}"


class SeenChat(models.Model):
    bot = models.ForeignKey(Bot, models.CASCADE, related_name="chats")
    chat = models.CharField(max_length=40)
    thread = models.CharField(max_length=20, default="")
    alias = models.CharField(max_length=40, default="")
    title = models.CharField(max_length=MAX_NAME, default="")
    thread_title = models.CharField(max_length=MAX_NAME, default="")
    admin = models.BooleanField(default=False)
    # It has been told that the commands from before this came too late.
    told_late = models.DateTimeField(default=LONG_AGO)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["bot", "chat", "thread"], name="seen_once")]

    def __str__(self) -> str:
        return self.title


class Link(models.Model):
    """A chat account that acts as a user, in the campaigns where one bot listens."""

    id = models.CharField(primary_key=True, default=new_id, max_length=20)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    service = models.CharField(max_length=10)
    # The bot's id, which outlasts a change of its token.
    sender = models.CharField(max_length=20)
    bot_name = models.CharField(max_length=64, default="")
    account = models.CharField(max_length=40)
    name = models.CharField(max_length=MAX_NAME, default="")
    language = models.CharField(max_length=10)
    # By campaign: the id of the character that they roll as, or "" for themselves.
    playing = models.JSONField(default=dict)
    # The id of the one that a direct message is about.
    campaign = models.CharField(max_length=20, default="")
    calls = models.BooleanField(default=True)
    # By campaign: the ids of the inbox's items that have been sent.
    called = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["service", "sender", "account"], name="link_once")
        ]

    def __str__(self) -> str:
        return self.name


class LinkCode(Pass):
    """Makes a link, once."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    character = models.CharField(max_length=20, default="")
    language = models.CharField(max_length=10)


class Update(models.Model):
    """Something that a bot has heard. The row is what keeps it from being acted on twice."""

    sender = models.CharField(max_length=20)
    number = models.CharField(max_length=40)
    # While it waits its turn.
    heard = models.JSONField(null=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sender", "number"], name="heard_once")]

    def __str__(self) -> str:
        return f"{self.number} of {self.sender}"


class Message(models.Model):
    """What a bot has yet to say. Its text is escaped already."""

    sender = models.CharField(max_length=20)
    chat = models.CharField(max_length=40)
    thread = models.CharField(max_length=20, default="")
    # A direct message goes with its link.
    link = models.ForeignKey(Link, models.CASCADE, null=True, related_name="+")
    private = models.BooleanField(default=False)
    text = models.TextField()
    # Each button's label and id.
    keys = models.JSONField(default=list)
    reply_to = models.CharField(max_length=20, default="")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["sender", "chat"], name="messages_to_chat")]

    def __str__(self) -> str:
        return self.text


class Button(models.Model):
    """A command that is offered to one person. A chat gets only its id, so none can be forged."""

    id = models.CharField(primary_key=True, default=new_id, max_length=20)
    link = models.ForeignKey(Link, models.CASCADE, related_name="+")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    # An `Order`.
    order = models.JSONField()
    # Pressing one spends all that share this.
    group = models.CharField(max_length=20, db_index=True)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.id
