"""The sample table of `--demo`."""

from typing import Any

from rules.samples import Evening, Sample
from rules.samples import Phrase as _
from rules.two_d6.chronicle import CHRONICLE
from rules.two_d6.stats import APART, ASSIGNED


def _sheet(
    origin: list[str],
    stats: list[int | None],
    skills: dict[str, int],
    vices: list[str],
    **more: Any,
) -> dict[str, Any]:
    race, profession = origin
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


_ON_THE_RUN = {"skill": _("Blaster"), "difficulty": 6, "modifiers": ["implant", "running"]}
_GUARD = {"opponent_value": 8, "opponent_level": 1}

SAMPLE = Sample(
    campaign=_("The Long Haul"),
    characters={
        _("Kestrel"): _sheet(
            [_("Human"), _("Smuggler")],
            [6, 9, 10, 8, 6, 7, 7, 5, 9, 6, None, 8, 10, 7],
            {
                _("Piloting"): 11,
                _("Haggling"): 7,
                _("Deceit"): 9,
                _("Hiding places"): 6,
                _("Blaster"): 8,
            },
            [_("Gambling"), _("Boasting")],
            level=2,
            modifiers=[
                {"id": "implant", "name": _("Aiming implant"), "value": 3},
                {"id": "running", "name": _("On the run"), "value": 6, "applies_to": "difficulty"},
            ],
            gear=[{"name": _("Worn blaster")}, {"name": _("Marked cards")}],
        ),
        _("Lantern"): _sheet(
            [_("Voidborn"), _("Wandering knight")],
            [5, 10, 9, 9, 6, 5, 8, 8, 7, 11, 9, 6, 5, 9],
            {_("Swordplay"): 10, _("Telekinesis"): 8, _("Meditation"): 9, _("Acrobatics"): 7},
            [_("Cannot tell a lie")],
            level=2,
            artifacts=[{"name": _("A compass that points at trouble")}],
        ),
        _("Boulder"): _sheet(
            [_("Heavyworlder"), _("Soldier")],
            [12, 5, 6, 6, 10, 11, 5, 4, 6, 8, None, 4, 7, 6],
            {
                _("Blaster"): 9,
                _("Heavy weapons"): 10,
                _("Brawling"): 11,
                _("Tactics"): 5,
                _("First aid"): 6,
            },
            [_("Hot temper"), _("Gluttony")],
            gear=[{"name": _("Breaching hammer")}],
        ),
        _("Sprocket"): _sheet(
            [_("Android"), _("Mechanic")],
            [7, 8, 7, 10, 9, 6, 9, 12, 4, 7, None, 5, 6, 8],
            {
                _("Repair"): 11,
                _("Engines"): 9,
                _("Robotics"): 8,
                _("Electronics"): 10,
                _("Spacewalking"): 6,
            },
            [_("Hoards junk")],
        ),
    },
    past=Evening(
        _("Customs at Cinder Gate"),
        [
            (
                "Kestrel",
                "contest",
                _roll(_("Nothing to declare"), "23 45", skill=_("Deceit"), **_GUARD),
            ),
            (
                "Boulder",
                "check",
                _roll(_("Lift the ramp"), "34 12", stat="strength", difficulty=12),
            ),
            ("Lantern", "spend_force", {"points": 3}),
            (
                "Sprocket",
                "check",
                _roll(_("Cold start"), "11 13", skill=_("Engines"), difficulty=8),
            ),
            ("Sprocket", "injure", {"name": _("Scorched servo"), "modifier": -1}),
            ("Lantern", "spend_force", {"points": 2}),
            (
                "Kestrel",
                "check",
                _roll(_("The gap"), "66 66 23", skill=_("Piloting"), difficulty=14),
            ),
            ("Lantern", "restore_force", {"points": 4}),
            ("", "new_day", {}),
        ],
        summary=_("The cargo got through. The ship's name is now on a list."),
    ),
    tonight=Evening(
        _("The silent relay"),
        [
            ("", "new_day", {}),
            ("Boulder", "indulge", {"vice": "vice-2"}),
            ("Kestrel", "hold_back", _roll(_("One hand of cards"), "56 23", vice="vice-1")),
            ("Boulder", "contest", _roll(_("Force the door"), "23 14", stat="strength", **_GUARD)),
            ("Lantern", "check", _roll(_("The dark"), "12 44", stat="empathy", difficulty=9)),
            ("Lantern", "retry", _roll("", "45 32")),
            ("Lantern", "spend_force", {"points": 2}),
            ("Kestrel", "check", _roll(_("Covering fire"), "54 22", **_ON_THE_RUN)),
        ],
        heading=_("Beyond the airlock"),
    ),
    clock=_("The air runs out"),
    chronicle=CHRONICLE,
)
