"""The sample table of `--demo`."""

from typing import Any

from rules.samples import Evening, Sample
from rules.samples import Phrase as _
from rules.wod.chronicle import CHRONICLE
from rules.wod.names import ABILITIES, SPHERES, VIRTUES, usual_rows
from rules.wod.sheet import Attributes

Step = tuple[str, str, dict[str, Any]]


def _named(dots: dict[str, int]) -> list[dict[str, Any]]:
    return [{"name": name, "dots": count} for name, count in dots.items()]


def _start(
    who: list[str], willpower: int, attributes: str, abilities: str, **rest: Any
) -> dict[str, Any]:
    """Dots are digits, in the order of the sheet."""
    start = dict(zip(["line", "faction", "nature", "demeanour"], who, strict=True))
    ratings = dict(zip(Attributes.model_fields, map(int, attributes.replace(" ", "")), strict=True))
    lists = {
        section: _usual(usual_rows(who[0], section), dots)
        for section, dots in zip(ABILITIES, abilities.split(), strict=True)
    }
    return {"start": {**start, "willpower": willpower, "attributes": ratings, **lists, **rest}}


def _usual(ids: list[str], dots: str) -> list[dict[str, Any]]:
    return [{"id": name, "dots": int(count)} for name, count in zip(ids, dots, strict=True)]


def _roll(who: str, traits: str, faces: list[int], label: str, **more: Any) -> Step:
    return who, "roll", {"traits": traits.split(), "faces": faces, "label": label, **more}


def _arrives(who: str, face: int, why: str = "") -> Step:
    return who, "start_module", {"faces": [face], "label": why}


SAMPLE = Sample(
    campaign=_("White Nights"),
    characters={
        _("Vera"): _start(
            ["mage", _("Night Librarians"), _("Visionary"), _("Sceptic")],
            7,
            "222 323 443",
            "21302100000 0101000010013 3102013020121",
            powers=_usual(SPHERES, "201002100"),
            backgrounds=_named({_("Library"): 3, _("Mentor"): 2}),
            merits=_named({_("Light sleeper"): 1}),
            pools=[
                {"id": "arete", "dots": 3},
                {"id": "quintessence", "points": 4},
                {"id": "paradox"},
            ],
        ),
        _("Kazimir"): _start(
            ["vampire", _("Old blood"), _("Survivor"), _("Host")],
            6,
            "232 443 223",
            "1000221113 0013101220 1020100200",
            powers=_named({_("Presence"): 2, _("Celerity"): 1}),
            backgrounds=_named({_("Resources"): 3, _("Contacts"): 2}),
            flaws=_named({_("Old debt"): 2}),
            heading=[{"id": "generation", "text": "11"}],
            pools=[{"id": "blood"}, {"id": "humanity"}, *_usual(VIRTUES, "343")],
            weapons=[{"name": _("Revolver"), "traits": ["dexterity", "firearms"], "damage": 4}],
            armour=[{"name": _("Heavy coat")}],
        ),
        _("Rusty"): _start(
            ["werewolf", _("Dockside pack"), _("Guardian"), _("Joker")],
            3,
            "434 212 323",
            "33030020202 2210002023 000101000101",
            powers=_named({_("Keen nose"): 1, _("Iron hide"): 1}),
            backgrounds=_named({_("Allies"): 2, _("Totem"): 3}),
            sections=[{"id": "rites", "rows": _named({_("Cleansing"): 1})}],
        ),
        _("Lark"): _start(
            ["changeling", _("Street players"), _("Dreamer"), _("Rebel")],
            4,
            "142 334 323",
            "12202300122 1200020320 100000200011",
            powers=_named({_("Glimmer"): 2, _("Leap"): 1}),
            backgrounds=_named({_("Dreamers"): 2}),
        ),
    },
    past=Evening(
        _("The drowned archive"),
        [
            _arrives("Vera", 3),
            _arrives("Kazimir", 8),
            _arrives("Rusty", 2, _("A night shift at the docks")),
            _arrives("Lark", 9),
            _roll("Vera", "intelligence investigation", [8, 3, 10, 6, 2, 5], _("Find the ledger")),
            _roll("Kazimir", "charisma etiquette", [2, 5, 3, 7, 1, 4, 4], _("Charm the keeper")),
            ("Kazimir", "retry", {"faces": [9, 7, 2, 3, 8, 5, 6]}),
            _roll("Lark", "dexterity larceny", [1, 1, 6, 3, 4, 2], _("Pick the sluice lock")),
            ("Rusty", "damage", {"levels": 3, "note": _("The flood")}),
            ("Rusty", "spend", {"purpose": "resist", "note": _("Keeps the Rage down")}),
            _roll("Vera", "arete", [4, 7, 2], _("Part the water"), willpower="auto_success"),
            ("", "begin_phase", {"phase": "rest"}),
            ("Vera", "recover", {"source": "sleep"}),
            ("Rusty", "recover", {"source": "place", "place": "caern"}),
            ("Rusty", "heal", {"levels": 3}),
        ],
        opening={"own_dice": True},
        summary=_("The ledger is saved and the archive is not. The keeper owes Kazimir a favour."),
    ),
    tonight=Evening(
        _("Before the bridges rise"),
        [
            _arrives("Vera", 2, _("Read the ledger until dawn")),
            _arrives("Kazimir", 6),
            _arrives("Rusty", 2),
            _arrives("Lark", 3),
            _roll("Lark", "dexterity stealth", [7, 9, 2, 10, 4, 6], _("Tail the courier")),
            ("Kazimir", "change_pool", {"pool": "blood", "by": -3}),
            _roll("Vera", "arete", [6, 1, 9], _("Stall the bridge"), willpower="auto_success"),
            ("Vera", "recover", {"source": "quintessence"}),
            _roll(
                "Rusty",
                "strength athletics",
                [3, 1, 5, 2, 4, 5, 2],
                _("Leap"),
                willpower="no_botch",
            ),
            ("Rusty", "damage", {"levels": 2, "note": _("The railing")}),
            ("Rusty", "damage", {"kind": "lethal"}),
            ("Lark", "recover", {"source": "nature", "note": _("Stopped to watch the sunrise")}),
            _roll("Kazimir", "wits subterfuge", [2, 4, 5, 3, 5, 2], _("Bluff the patrol")),
        ],
        opening={"phase": "action", "own_dice": True},
        heading=_("On the embankment"),
    ),
    clock=_("The bridges rise"),
    chronicle=CHRONICLE,
)
