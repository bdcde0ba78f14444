from django.db import models

from accounts.models import User
from characters.versions import EarlierText
from sessions.core.models import Campaign


class CampaignTextVersion(EarlierText):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="text_versions")
    # The character, the session or the page that the text is about.
    subject_id = models.CharField(max_length=20, db_index=True)
    editor = models.ForeignKey(User, models.CASCADE, related_name="+")
