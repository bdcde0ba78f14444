"""One search over all that the other subjects keep."""
