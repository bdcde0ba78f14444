"""Static files, streams and large downloads are on the event loop. The rest is on threads."""

import gc
import os
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from servestatic import ServeStaticASGI

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
_django = get_wsgi_application()

from config.server.bodies import WholeBody  # noqa: E402
from config.server.downloads import Downloads  # noqa: E402
from config.server.headers import SoundHeaders  # noqa: E402
from config.server.lifespan import Lifespan  # noqa: E402
from endpoints.asgi import App  # noqa: E402
from sessions.core.feature import features  # noqa: E402
from sessions.live.asgi import Streams  # noqa: E402

THREADS = 8

_threads = cast(App, WSGIMiddleware(cast(Any, _django), THREADS))
_streams = Streams(Downloads(WholeBody(_threads)))
_site = ServeStaticASGI(
    SoundHeaders(_streams),
    root=settings.STATIC_ROOT,
    prefix=settings.STATIC_URL,
    immutable_file_test=r"\.[0-9a-f]{12}\.\w+$",
)
_services = [service for feature in features() for service in feature.services]
application = Lifespan(_site, [_streams.running, *_services])

# A full collection stops every table, so it skips what has been loaded for good.
gc.freeze()
