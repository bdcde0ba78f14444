from tests.sessions.archive.conftest import one_played, played  # noqa: F401
