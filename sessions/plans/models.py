from django.db import models

from accounts.models import Pass, User
from characters.models import Character
from rules.values import MAX_NAME, new_id
from sessions.core.models import Campaign, GameSession


class Plan(models.Model):
    id = models.CharField(primary_key=True, default=new_id, max_length=20)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="plans")
    gm = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    title = models.CharField(max_length=MAX_NAME, default="")
    at = models.DateTimeField()
    pitch = models.TextField(default="")
    # One of its system's kinds of session, if that has any.
    kind = models.CharField(max_length=40, default="")
    # Null for no limit.
    seats = models.PositiveSmallIntegerField(null=True)
    # The one that `next-session/` sets and replaces.
    standing = models.BooleanField(default=False)
    cancelled = models.BooleanField(default=False)
    session = models.ForeignKey(GameSession, models.CASCADE, null=True, related_name="+")
    # A calendar replaces its copy only with one that has a higher number.
    revision = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.title


class SignUp(models.Model):
    """In the order of their ids, as many as there are seats have one, and the rest wait."""

    plan = models.ForeignKey(Plan, models.CASCADE, related_name="sign_ups")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    # What has happened to it that its owner has not yet said that they know: a key of `News`.
    news = models.CharField(max_length=10, default="")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["plan", "character"], name="sign_up_once")]

    def __str__(self) -> str:
        return f"{self.character_id} for {self.plan_id}"


class CalendarFeed(Pass):
    """Lets a calendar read its user's plans, and nothing else."""
