from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "sessions"
    label = "play"  # Django's own cookie sessions have taken the plain label.
