"""Settings, URLs, the server and the `shirma` command."""

import gc

# At Python's own threshold, a request is interrupted many times to look at objects it still needs.
gc.set_threshold(20_000)
