"""The sample table of `--demo`."""

from typing import Any

from rules.samples import Evening, Sample


def _start(kind: str, primary: str, qualities: str, weapon: str) -> dict[str, Any]:
    own = zip(["concept", "talent", "flaw"], qualities.split(", "), strict=True)
    armed = zip(["name", "positive", "negative"], weapon.split(", "), strict=True)
    return {"start": {"kind": kind, "primary": primary, **dict(own), "weapon": dict(armed)}}


SAMPLE = Sample(
    campaign="Night Ward",
    characters={
        "Moth": _start("ghoul", "grace", "Courier, Rooftops, Too curious", "Wings, Swift, Brittle"),
        "Anvil": _start("ghoul", "might", "Bouncer, Stays up, Short fuse", "Shell, Hard, Heavy"),
        "Heron": _start(
            "human", "senses", "Detective, Reads people, Sleepless", "Pike, Long, Loud"
        ),
        "Ash": _start("ghoul", "senses", "Barista, Keen nose, Soft heart", "Tail, Precise, Thin"),
    },
    past=Evening(
        "Closing time",
        [
            ("Moth", "check", {"attribute": "senses", "label": "Who follows?", "faces": [3, 4]}),
            ("Anvil", "activate_kagune", {"faces": [1]}),
            ("Heron", "wound", {"note": "Thrown through a window"}),
            ("Anvil", "check", {"attribute": "might", "hungry": True, "faces": [6, 2, 2, 5, 1]}),
            ("Heron", "check", {"attribute": "grace", "label": "Take cover", "faces": [1, 2]}),
            ("Heron", "wound", {"note": "Broken ribs"}),
            ("Anvil", "hunger_check", {"faces": [1]}),
            ("Ash", "check", {"attribute": "senses", "label": "Talk him down", "faces": [5, 2, 3]}),
            ("Anvil", "feed", {}),
            ("Anvil", "retract_kagune", {}),
            ("Heron", "heal", {}),
        ],
        summary="A raid on the café. Anvil lost control, and Heron now knows his face.",
    ),
    tonight=Evening(
        "The last train",
        [
            (
                "Heron",
                "check",
                {"attribute": "senses", "label": "Who is lying?", "faces": [2, 5, 3]},
            ),
            ("Anvil", "activate_kagune", {"faces": [1]}),
            ("Ash", "feed", {"gorge": True}),
            ("Ash", "check", {"attribute": "grace", "label": "Slip away", "faces": [2, 1]}),
            ("Ash", "wound", {"kind": "mind", "note": "Saw the tunnel"}),
            ("Anvil", "check", {"attribute": "might", "hungry": True, "faces": [4, 1, 3, 2, 1]}),
            ("Anvil", "wound", {"note": "Caught in the doors"}),
            ("Anvil", "wound", {"note": "A pike in the shoulder"}),
            ("Moth", "check", {"attribute": "grace", "label": "Onto the roof", "faces": [6, 2, 4]}),
        ],
    ),
)
