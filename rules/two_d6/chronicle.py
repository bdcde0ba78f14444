"""The sample table's pages, posts and plans."""

from pathlib import Path

from rules.samples import Chronicle
from rules.samples import Phrase as _

CHRONICLE = Chronicle(
    pictures=Path(__file__).with_name("pictures"),
    pitch=_(
        "One old freighter, four debts, and a relay at the edge of the chart that has"
        " stopped answering."
    ),
    pages=[
        {
            "title": _("The Magpie"),
            "kind": "place",
            "readers": "table",
            "text": _(
                "[[Kestrel]] won her at cards, and [[Sprocket]] keeps her flying. [[The "
                "Lender|The last owner]] wants her back.\n"
                "\n"
                "1. The bridge\n"
                "2. Cabins and holds\n"
                "3. The reactor"
            ),
            "gm_text": _("The third crate in the upper hold is a beacon."),
        },
        {
            "title": _("The Lender"),
            "kind": "person",
            "text": _("He lost the ship on purpose, and is two jumps behind it."),
        },
        {
            "title": _("The last transmission"),
            "kind": "handout",
            "text": _("*…do not dock. It answers in our voices. Tell [[Lantern]]…*"),
        },
    ],
    posts=[
        ("", _("Six days in the dark between gates. The galley is out of everything but tea.")),
        (
            "Sprocket",
            _(
                "I go through the holds with a meter. Something here draws power, and it is "
                "not on my list."
            ),
        ),
        ("Boulder", _("I follow with the hammer. “Point, and it will stop drawing.”")),
        (
            "",
            _(
                "A light blinks on the bridge: someone is calling the ship by her old name. "
                "Kestrel?"
            ),
        ),
    ],
    next_game=_("Two jumps behind"),
    wish=("Boulder", "add_skill", {"name": _("Demolition"), "value": 1}),
)
