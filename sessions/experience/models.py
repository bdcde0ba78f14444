from django.db import models

from characters.models import Character
from rules.builds import Difference
from rules.values import MAX_NAME, new_id
from sessions.core.models import Campaign


class Proposal(models.Model):
    """An action that would change a character's build, and waits for a GM."""

    class State(models.TextChoices):
        WAITING = "waiting"
        APPROVED = "approved"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"

    id = models.CharField(primary_key=True, default=new_id, max_length=20)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    action = models.CharField(max_length=80)
    input = models.JSONField()
    # What it would change, as the GM is shown it. It is approved only if it still does that.
    differences = models.JSONField()
    note = models.CharField(max_length=MAX_NAME, default="")
    # Null while the rules give no price and the GM has named none.
    cost = models.PositiveIntegerField(null=True)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    reason = models.CharField(max_length=MAX_NAME, default="")
    # It is in someone's inbox: a GM's while it waits, and then its owner's.
    current = models.BooleanField(default=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [models.Index(fields=["campaign", "current"])]

    def __str__(self) -> str:
        return f"{self.action} for {self.character_id}"

    def read_differences(self) -> list[Difference]:
        return [Difference.model_validate(each) for each in self.differences]
