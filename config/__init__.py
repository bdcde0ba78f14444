"""Settings, URLs, the server and the `shirma` command."""
