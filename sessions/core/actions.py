"""The keys of the events that the lower floors treat apart from the rest."""

UNDO = "log.undone"
REVEAL = "log.revealed"
REQUEST = "request.made"
CHARACTER_CREATED = "character.created"
CAMPAIGN_EDITED = "campaign.edited"
EXPERIENCE_AWARDED = "experience.awarded"
