"""The sample table of `--demo`."""

from typing import Any

from rules.ghouls.chronicle import CHRONICLE
from rules.samples import Evening, Sample
from rules.samples import Phrase as _


def _start(kind: str, primary: str, qualities: list[str], weapon: list[str]) -> dict[str, Any]:
    own = zip(["concept", "talent", "flaw"], qualities, strict=True)
    armed = zip(["name", "positive", "negative"], weapon, strict=True)
    return {"start": {"kind": kind, "primary": primary, **dict(own), "weapon": dict(armed)}}


SAMPLE = Sample(
    campaign=_("Night Ward"),
    characters={
        _("Moth"): _start(
            "ghoul",
            "grace",
            [_("Courier"), _("Rooftops"), _("Too curious")],
            [_("Wings"), _("Swift"), _("Brittle")],
        ),
        _("Anvil"): _start(
            "ghoul",
            "might",
            [_("Bouncer"), _("Stays up"), _("Short fuse")],
            [_("Shell"), _("Hard"), _("Heavy")],
        ),
        _("Heron"): _start(
            "human",
            "senses",
            [_("Detective"), _("Reads people"), _("Sleepless")],
            [_("Pike"), _("Long"), _("Loud")],
        ),
        _("Ash"): _start(
            "ghoul",
            "senses",
            [_("Barista"), _("Keen nose"), _("Soft heart")],
            [_("Tail"), _("Precise"), _("Thin")],
        ),
    },
    past=Evening(
        _("Closing time"),
        [
            ("Moth", "check", {"attribute": "senses", "label": _("Who follows?"), "faces": [3, 4]}),
            ("Anvil", "activate_kagune", {"faces": [1]}),
            ("Heron", "wound", {"note": _("Thrown through a window")}),
            ("Anvil", "check", {"attribute": "might", "hungry": True, "faces": [6, 2, 2, 5, 1]}),
            ("Heron", "check", {"attribute": "grace", "label": _("Take cover"), "faces": [1, 2]}),
            ("Heron", "wound", {"note": _("Broken ribs")}),
            ("Anvil", "hunger_check", {"faces": [1]}),
            (
                "Ash",
                "check",
                {"attribute": "senses", "label": _("Talk him down"), "faces": [5, 2, 3]},
            ),
            ("Anvil", "feed", {}),
            ("Anvil", "retract_kagune", {}),
            ("Heron", "heal", {}),
        ],
        summary=_("A raid on the café. Anvil lost control, and Heron now knows his face."),
    ),
    tonight=Evening(
        _("The last train"),
        [
            (
                "Heron",
                "check",
                {"attribute": "senses", "label": _("Who is lying?"), "faces": [2, 5, 3]},
            ),
            ("Anvil", "activate_kagune", {"faces": [1]}),
            ("Ash", "feed", {"gorge": True}),
            ("Ash", "check", {"attribute": "grace", "label": _("Slip away"), "faces": [2, 1]}),
            ("Ash", "wound", {"kind": "mind", "note": _("Saw the tunnel")}),
            ("Anvil", "check", {"attribute": "might", "hungry": True, "faces": [4, 1, 3, 2, 1]}),
            ("Anvil", "wound", {"note": _("Caught in the doors")}),
            ("Anvil", "wound", {"note": _("A pike in the shoulder")}),
            (
                "Moth",
                "check",
                {"attribute": "grace", "label": _("Onto the roof"), "faces": [6, 2, 4]},
            ),
        ],
        heading=_("An empty platform"),
    ),
    clock=_("The patrol arrives"),
    chronicle=CHRONICLE,
)
