"""Styles, scripts and fonts, minified, hashed and compressed into the data folder."""

import hashlib
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.files.base import ContentFile, File
from django.core.management import call_command
from rcssmin import cssmin
from rjsmin import jsmin
from servestatic.storage import CompressedManifestStaticFilesStorage

# Of the API page's package, only Swagger's own script and stylesheet are used.
_UNUSED = ["redoc", "*.map", "*standalone*", "oauth2*"]
# By folder, so that vendored files stay as their makers gave them.
_MINIFIERS = {"css": cssmin, "js": jsmin}


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Only url() in CSS is rewritten. The default also follows source maps, which are left out.
    patterns = (("*.css", (r"""(?P<matched>url\(['"]{0,1}\s*(?P<url>.*?)["']{0,1}\))""",)),)

    def _save(self, name: str, content: "File[Any]") -> Any:
        if minify := _MINIFIERS.get(Path(name).parts[0]):
            content = ContentFile(minify(b"".join(content.chunks())))
        return super()._save(name, content)


def collect() -> None:
    """Do nothing if no file has changed since the last start."""
    files = hashlib.sha256()
    for finder in finders.get_finders():
        for name, storage in sorted(finder.list(_UNUSED), key=lambda found: found[0]):
            files.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = Path(settings.STATIC_ROOT) / ".collected"
    if not stamp.exists() or stamp.read_text() != files.hexdigest():
        call_command(
            "collectstatic", interactive=False, clear=True, ignore_patterns=_UNUSED, verbosity=0
        )
        stamp.write_text(files.hexdigest())
