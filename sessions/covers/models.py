from django.db import models

from sessions.core.models import Campaign

MAX_PITCH = 2000
SIDE = 1400


class Cover(models.Model):
    """Apart from the campaign, whose row is read at every roll."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    pitch = models.TextField(default="")
    # A digest of the image, so that pages need not load it. Empty if there is none.
    picture = models.CharField(max_length=20, default="")
    image = models.BinaryField(default=b"")

    def __str__(self) -> str:
        return f"cover of {self.campaign_id}"
