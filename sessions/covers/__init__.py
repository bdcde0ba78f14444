"""A campaign's cover: the picture and the pitch at the top of its home."""
