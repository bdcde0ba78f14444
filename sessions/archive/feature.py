from endpoints.operations import operations_in
from sessions.archive import operations
from sessions.core.feature import Feature, Region

FEATURE = Feature(
    operations=operations_in(operations),
    regions=[
        Region("home", "archive/files.html#imports", order=30),
        Region("settings.side", "archive/files.html#exports", order=40),
    ],
    not_archived=[
        "play.Campaign.demo",
        # An import works these out again.
        *(
            "play.Journal",
            "play.Mention",
            "play.Revision",
            "play.Event.id",
            "play.Event.journal",
            "play.Event.words",
        ),
        *("play.Prompt.id", "play.Prompt.event", "play.Secret.campaign", "play.Secret.author"),
        # All is written in today's formats, which the manifest names.
        *("play.Event.version", "play.Event.system", "play.Event.system_format"),
        *("play.Campaign.house_rules_format", "play.Campaign.lore_format"),
    ],
)
