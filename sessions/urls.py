from django.urls import path

from sessions.core.feature import features
from sessions.screens import campaign, dashboard, home, log, recap, sheet

urlpatterns = [
    # First, so that a word in a path, as in campaigns/new/, is not taken for an id.
    *(page for feature in features() for page in feature.pages),
    path("", home.home, name="home"),
    path("campaigns/<slug:campaign_id>/", campaign.campaign, name="campaign"),
    path("campaigns/<slug:campaign_id>/settings/", campaign.settings, name="settings"),
    path("manifest.webmanifest", home.manifest, name="manifest"),
    path("campaigns/<slug:campaign_id>/dashboard/", dashboard.dashboard, name="dashboard"),
    path("campaigns/<slug:campaign_id>/log/", log.campaign_log, name="campaign_log"),
    path("sessions/<slug:session_id>/", recap.recap, name="recap"),
    path("characters/<slug:character_id>/", sheet.sheet, name="sheet"),
    path("characters/<slug:character_id>/log/", log.character_log, name="character_log"),
]
