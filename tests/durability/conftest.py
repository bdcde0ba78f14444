from tests.archive.conftest import one_played, played  # noqa: F401
