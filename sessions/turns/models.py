from django.db import models

from rules.values import new_id
from sessions.core.models import Campaign, GameSession


class TurnOrder(models.Model):
    """One for each session, and one for play outside any. With no entries, none is under way."""

    id = models.CharField(primary_key=True, default=new_id, max_length=20)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="turn_orders")
    session = models.ForeignKey(GameSession, models.CASCADE, null=True, related_name="+")
    # Each is {"id", "character" or null, "name", "number" or null, "acted", "edge" or null}.
    entries = models.JSONField(default=list)
    round = models.PositiveIntegerField(default=1)
    current = models.CharField(max_length=20, default="")

    class Meta:
        app_label = "play"

    def __str__(self) -> str:
        return f"round {self.round}"
