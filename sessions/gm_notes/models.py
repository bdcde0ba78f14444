from django.db import models

from accounts.models import User
from sessions.core.models import Campaign


class GmNote(models.Model):
    """One GM's note on a character, a session, a plan or a page. It stays with the campaign."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="gm_notes")
    author = models.ForeignKey(User, models.CASCADE, related_name="+")
    subject_id = models.CharField(max_length=20)
    text = models.TextField(default="")
    shared = models.BooleanField(default=False)

    class Meta:
        app_label = "play"
        constraints = [
            models.UniqueConstraint(fields=["campaign", "subject_id", "author"], name="note_once")
        ]

    def __str__(self) -> str:
        return f"note on {self.subject_id}"
