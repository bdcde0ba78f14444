from django.db import models

from sessions.core.models import Event, Member


class Awaited(models.Model):
    """A post waits for a member. It waits again if their answer is undone."""

    post = models.ForeignKey(Event, models.CASCADE, related_name="+")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    answer = models.ForeignKey(Event, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.post_id} waits for {self.member_id}"


class Place(models.Model):
    """Where a member stopped reading. A glance at the latest rolls does not move it."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    # Empty for the story of the whole campaign.
    session_id = models.CharField(max_length=20, default="")
    seq = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "session_id"], name="place_once")]

    def __str__(self) -> str:
        return f"#{self.seq}"
