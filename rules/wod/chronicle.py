"""The sample table's pages, posts and plans."""

from pathlib import Path

from rules.samples import Chronicle
from rules.samples import Phrase as _

CHRONICLE = Chronicle(
    pictures=Path(__file__).with_name("pictures"),
    pitch=_(
        "In June the sun barely sets, and the city's night folk must share three "
        "hours of dusk. The bridges rise at one."
    ),
    pages=[
        {
            "title": _("The Embankment"),
            "kind": "place",
            "readers": "table",
            "text": _(
                "Neutral ground while the bridges are up, by the word of [[The Prince|the "
                "Prince]]. [[Kazimir]] remembers why.\n"
                "\n"
                "1. The library\n"
                "2. The drowned archive\n"
                "3. The docks, where [[Rusty]] works"
            ),
            "gm_text": _("The truce ends with the first night on which a bridge fails to rise."),
        },
        {
            "title": _("The Prince"),
            "kind": "person",
            "text": _("He had the sluices opened. His own name is in the ledger."),
        },
        {
            "title": _("A page of the ledger"),
            "kind": "handout",
            "text": _("*Received of the river: one name. Owed to the river: one night.*"),
        },
    ],
    posts=[
        ("", _("The ledger dries on a radiator. One page stays wet.")),
        ("Lark", _("I hold it to my ear like a shell. If it is the river, it will want to talk.")),
        ("Kazimir", _("I draw the curtains. “Put it down, child. I have heard what it says.”")),
        ("", _("The ink begins to move. Vera, it is your handwriting.")),
    ],
    next_game=_("One night, owed"),
    wish=("Rusty", "edit_trait", {"trait": "brawl", "dots": 4}),
)
