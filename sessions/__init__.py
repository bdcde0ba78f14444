"""Play: campaigns, their members and sessions, the log, and everything that needs a role."""
