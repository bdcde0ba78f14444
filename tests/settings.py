"""The product's own settings, on a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["SHIRMA_DATA_DIR"] = tempfile.mkdtemp(prefix="shirma-tests-")
atexit.register(shutil.rmtree, os.environ["SHIRMA_DATA_DIR"], ignore_errors=True)
for name in [name for name in os.environ if name.startswith("SHIRMA_")]:
    if name not in ("SHIRMA_DATA_DIR", "SHIRMA_CHROMIUM", "SHIRMA_UV"):
        del os.environ[name]
# Servers that tests start inherit this too, so nothing can reach Discord or Telegram.
os.environ["SHIRMA_CHAT_ORIGIN"] = "off"

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES, STORAGES  # noqa: E402

STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that threads lock it as they do in use.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "tests.sqlite3"}
    # The tests go round more kinds of query than the usual 128, which would push each other out.
    DATABASES["default"]["OPTIONS"]["cached_statements"] = 4096
