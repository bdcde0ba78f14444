"""“Waiting for you”: one list of what the other subjects want of a user."""
