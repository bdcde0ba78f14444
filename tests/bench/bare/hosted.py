"""The product's settings, with the bare view in front of its routes."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "tests.bench.bare.urls"
