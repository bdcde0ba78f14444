"""The sample table of `--demo`."""

from typing import Any

from rules.samples import Evening, Sample
from rules.two_d6.stats import APART, ASSIGNED


def _sheet(
    origin: str, stats: list[int | None], skills: dict[str, int], vices: list[str], **more: Any
) -> dict[str, Any]:
    race, profession = origin.split(", ")
    sheet = {
        "race": race,
        "profession": profession,
        "stats": dict(zip(ASSIGNED + APART, stats, strict=True)),
        "skills": [{"name": name, "value": value} for name, value in skills.items()],
        "vices": [{"id": f"vice-{place}", "name": name} for place, name in enumerate(vices, 1)],
    }
    return {"sheet": sheet | more}


def _roll(label: str, faces: str, **asked: Any) -> dict[str, Any]:
    return {"label": label, "faces": [int(face) for face in faces.replace(" ", "")], **asked}


_ON_THE_RUN = {"skill": "Blaster", "difficulty": 6, "modifiers": ["implant", "running"]}
_GUARD = {"opponent_value": 8, "opponent_level": 1}

SAMPLE = Sample(
    campaign="The Long Haul",
    characters={
        "Kestrel": _sheet(
            "Human, Smuggler",
            [6, 9, 10, 8, 6, 7, 7, 5, 9, 6, None, 8, 10, 7],
            {"Piloting": 11, "Haggling": 7, "Deceit": 9, "Hiding places": 6, "Blaster": 8},
            ["Gambling", "Boasting"],
            level=2,
            modifiers=[
                {"id": "implant", "name": "Aiming implant", "value": 3},
                {"id": "running", "name": "On the run", "value": 6, "applies_to": "difficulty"},
            ],
            gear=[{"name": "Worn blaster"}, {"name": "Marked cards"}],
        ),
        "Lantern": _sheet(
            "Voidborn, Wandering knight",
            [5, 10, 9, 9, 6, 5, 8, 8, 7, 11, 9, 6, 5, 9],
            {"Swordplay": 10, "Telekinesis": 8, "Meditation": 9, "Acrobatics": 7},
            ["Cannot tell a lie"],
            level=2,
            artifacts=[{"name": "A compass that points at trouble"}],
        ),
        "Boulder": _sheet(
            "Heavyworlder, Soldier",
            [12, 5, 6, 6, 10, 11, 5, 4, 6, 8, None, 4, 7, 6],
            {"Blaster": 9, "Heavy weapons": 10, "Brawling": 11, "Tactics": 5, "First aid": 6},
            ["Hot temper", "Gluttony"],
            gear=[{"name": "Breaching hammer"}],
        ),
        "Sprocket": _sheet(
            "Android, Mechanic",
            [7, 8, 7, 10, 9, 6, 9, 12, 4, 7, None, 5, 6, 8],
            {"Repair": 11, "Engines": 9, "Robotics": 8, "Electronics": 10, "Spacewalking": 6},
            ["Hoards junk"],
        ),
    },
    past=Evening(
        "Customs at Cinder Gate",
        [
            ("Kestrel", "contest", _roll("Nothing to declare", "23 45", skill="Deceit", **_GUARD)),
            ("Boulder", "check", _roll("Lift the ramp", "34 12", stat="strength", difficulty=12)),
            ("Lantern", "spend_force", {"points": 3}),
            ("Sprocket", "check", _roll("Cold start", "11 13", skill="Engines", difficulty=8)),
            ("Sprocket", "injure", {"name": "Scorched servo", "modifier": -1}),
            ("Lantern", "spend_force", {"points": 2}),
            ("Kestrel", "check", _roll("The gap", "66 66 23", skill="Piloting", difficulty=14)),
            ("Lantern", "restore_force", {"points": 4}),
            ("", "new_day", {}),
        ],
        summary="The cargo got through. The ship's name is now on a list.",
    ),
    tonight=Evening(
        "The silent relay",
        [
            ("", "new_day", {}),
            ("Boulder", "indulge", {"vice": "vice-2"}),
            ("Kestrel", "hold_back", _roll("One hand of cards", "56 23", vice="vice-1")),
            ("Boulder", "contest", _roll("Force the door", "23 14", stat="strength", **_GUARD)),
            ("Lantern", "check", _roll("The dark", "12 44", stat="empathy", difficulty=9)),
            ("Lantern", "retry", _roll("", "45 32")),
            ("Lantern", "spend_force", {"points": 2}),
            ("Kestrel", "check", _roll("Covering fire", "54 22", **_ON_THE_RUN)),
        ],
    ),
)
