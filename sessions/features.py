"""The subjects. Each is a Django app, whose `feature.py` has its record as `FEATURE`."""

# Routes are tried in this order, so the most used come first.
FEATURES = [
    "sessions.rolls",
    "sessions.account",
    "sessions.campaigns",
    "sessions.game_sessions",
    "sessions.party",
    "sessions.clocks",
    "sessions.turns",
    "sessions.gm_notes",
    "sessions.versions",
    "sessions.log",
    "sessions.archive",
    "sessions.rulebook",
    "sessions.chat",
    "sessions.bot",
    "sessions.covers",
    "sessions.experience",
    "sessions.plans",
    "sessions.story",
    "sessions.wiki",
    "sessions.search",
    "sessions.spectators",
    "sessions.inbox",
]
