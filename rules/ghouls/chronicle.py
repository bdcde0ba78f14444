"""The sample table's pages, posts and plans."""

from pathlib import Path

from rules.samples import Chronicle
from rules.samples import Phrase as _

CHRONICLE = Chronicle(
    pictures=Path(__file__).with_name("pictures"),
    pitch=_(
        "The ward is quiet as long as one café stays open. Three of you are always "
        "hungry, and the fourth has begun to guess why."
    ),
    pages=[
        {
            "title": _("The Midnight Café"),
            "kind": "place",
            "readers": "table",
            "text": _(
                "[[Ash]] makes the coffee, [[Anvil]] minds the door, and nobody asks [[The "
                "Owner|the owner]] about the cellar.\n"
                "\n"
                "1. The hall\n"
                "2. The kitchen\n"
                "3. The back door, and the stairs down"
            ),
            "gm_text": _("The cellar opens into the metro. The patrol has known since the raid."),
        },
        {
            "title": _("The Owner"),
            "kind": "person",
            "text": _("He sold the hour of the raid to keep the café open."),
        },
        {
            "title": _("A note on a napkin"),
            "kind": "handout",
            "text": _("*The last train, the last carriage. Do not bring [[Heron]].*"),
        },
    ],
    posts=[
        ("", _("By morning the glass has been swept up. The sign still says *Open*.")),
        (
            "Heron",
            _("I order a coffee, and let it go cold. I want to see who comes in by the back door."),
        ),
        ("Ash", _("I bring him a second cup. “On the house, detective. How are the ribs?”")),
        ("", _("Something taps on the skylight. Moth, they have not seen you yet.")),
    ],
    next_game=_("Under the café"),
    wish=("Anvil", "add_quality", {"name": _("Knows the tunnels")}),
)
