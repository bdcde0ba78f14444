"""Files of other tools, written after their schemas."""

import base64
import json

from rules.wod.sheet import LEVELS, Attributes
from tests.characters.pictures import picture

PICTURE = "data:image/png;base64," + base64.b64encode(picture()).decode()


def as_file(document):
    return json.dumps(document, ensure_ascii=False).encode()


def vtmcl(preset="vampire_v20"):
    sheet = {
        "preset": preset,
        "profile": {
            **{"name": "Агата", "player": "Ира", "nature": "Учёный", "demeanor": "Судья"},
            **{"clan": "Тремер", "generation": "9-е", "sire": "Готлиб", "kith": "", "court": ""},
        },
        "attributes": dict.fromkeys(Attributes.model_fields, 2) | {"intelligence": 4},
        "abilities": {"animalken": 1, "occult": 4, "dodge": 2, "kenning": 0, "enigmas_mta": 0},
        "abilitiesExtension": {"talentName1": "Медитация", "talentValue1": 2, "skillName1": ""},
        "disciplines": [{"name": "Тауматургия", "value": 3}, {"name": "", "value": 0}],
        "disciplinePaths": [{"name": "Путь Крови", "value": 3}],
        "rituals": [{"name": "Оберег", "level": "2"}],
        "backgrounds": [{"name": "Связи", "value": 2}],
        "otherTraits": [{"name": "Brawl", "value": 1}, {"name": "Шахматы", "value": 3}],
        "arts": [],
        "spheres": {"time": 0, "forces": 0},
        "realms": {"time": 0, "actor": 0},
        "virtues": {"conscience": 3, "self_control": 4, "courage": 3},
        "merits": ["Острый слух (1 пункт)", "Своя причуда"],
        "flaws": ["Nightmares (2pt)"],
        "state": {
            **{"willpowerRating": 9, "willpowerPool": 6, "humanity": 6, "bloodpool": 12},
            **{"pathName": "", "weakness": "Узы", "bloodPerTurn": "2", "arete": 0},
        },
        "health": dict.fromkeys(LEVELS, 0) | {"bruised": 3, "hurt": 1, "injured": 1},
        "notes": "Долг <b>князю</b>",
        "goals": "Найти сира",
        "appearanceDescription": "Серое пальто",
        "possessions": "Мел",
        "characterImage": PICTURE,
    }
    return {"Version": "0.7.0", "Settings": {"backgroundColor": "#eee"}, "Charsheet": sheet}


def first_vtmcl():
    sheet = {
        "profile": {"name": "Old"},
        "disciplines": {"Auspex": 2},
        "merits": {"Lucky (3pt)": True},
        "state": {"willpower": 4, "willpower2": 3, "humanity": 7, "health": {"bruised": 2}},
    }
    return {"Version": "0.1.1", "Meta": {"saveTime": "then"}, "Log": [], "Charsheet": sheet}


def _rating(value, label, **more):
    return {"value": value, "total": value + 1, "max": 5, "label": label, "speciality": ""} | more


def _track(permanent, temporary=0, **more):
    return {"permanent": permanent, "temporary": temporary, "max": 10} | more


def _actor(name, kind, system, items):
    attributes = {key: _rating(3, f"wod.attributes.{key}") for key in Attributes.model_fields}
    attributes["composure"] = _rating(1, "wod.attributes.composure")
    health = {"damage": {"bashing": 1, "lethal": "2", "aggravated": 0, "woundpenalty": -1}}
    totals = {"health": {"totalhealthlevels": {"value": 4, "max": 7}}}
    system = {"attributes": attributes, "health": health, "traits": totals} | system
    return {"name": name, "type": kind, "img": "https://pictures.invalid/a.png"} | {
        "system": system,
        "items": [{"_id": f"item{n}"} | item for n, item in enumerate(items)],
    }


def _item(name, kind, subtype="", **system):
    return {"name": name, "type": kind, "system": {"type": subtype, "iscreated": True} | system}


def foundry_werewolf():
    """The older layout, with nested Abilities."""
    abilities = {
        "talent": {"brawl": _rating(3, "", speciality="Throws"), "primalurge": _rating(2, "")},
        "skill": {"craft": _rating(1, ""), "drive": _rating(0, "", isvisible=False)},
        "knowledge": {"linguistics": _rating(1, ""), "religion": _rating(0, "")},
    }
    system = {
        **{"tribe": "wod.bio.werewolf.uktena", "auspice": "Theurge", "packname": "Reeds"},
        "appearance": "<p>Tall &amp; grey</p><p>A <b>scar</b></p><script>alert(1)</script>",
        "abilities": abilities,
        "settings": {"hasrage": True, "hasgnosis": True, "hasvirtue": False, "haspath": False},
        "advantages": {
            **{"rage": _track(4, 2), "gnosis": _track(5, 5), "willpower": _track(6, 6)},
            **{"glamour": _track(0), "virtues": {"courage": _track(0)}, "path": _track(0)},
        },
        "renown": {"glory": _track(1, 3), "honor": _track(2), "wisdom": _track(0), "rank": 2},
        "shapes": {"homid": {"isactive": False}, "crinos": {"isactive": True, "diff": 6}},
    }
    roll = {"dice1": "charisma", "dice2": "primalurge", "difficulty": "7"}
    attack = {"attribute": "dexterity", "ability": "brawl", "accuracy": 0}
    damage = {"attribute": "strength", "bonus": 1, "type": "aggravated"}
    items = [
        _item("River Voice", "Power", "wod.types.gift", level="2", details="<p>Calls</p>", **roll),
        _item("Rite of Reeds", "Power", "wod.types.rite", level="1"),
        _item("Kinfolk", "Feature", "wod.types.background", level="3", value=0),
        _item("Owes the Heron", "Feature", "wod.types.boon", description="One life"),
        _item("Claw", "Melee Weapon", attack=attack, damage=damage, difficulty=6, conceal="N"),
        _item("Hide", "Armor", soak={"bashing": 2, "lethal": 1, "aggravated": 0}, isequipped=True),
        _item("Bone flute", "Fetish", "wod.types.fetish", level="1"),
    ]
    return _actor("Heron's Daughter", "Werewolf", system, items)


def foundry_mage():
    """The older layout, with flat Abilities."""
    system = {
        "focus": {"paradigm": "All is data"},
        "affiliation": "wod.bio.custom",
        "custom": {"affiliation": "Night Librarians"},
        "abilities": {"research": _rating(3, "", type="skill", altlabel="")},
        "spheres": {"time": _rating(2, "")},
        "advantages": {"arete": _track(3), "willpower": _track(5, 5)},
        "quintessence": _track(0, 12, max=20),
    }
    return _actor("Vera", "Mage", system, [_item("Second look", "Rote", description="Rewinds")])


def foundry_vampire():
    """The PC layout, where nearly all is an item."""
    fields = {"clan": {"value": "wod.bio.vampire.ventrue"}, "generation": {"value": "8", "mod": 0}}
    system = {
        "settings": {"splat": "vampire"},
        "bio": {"nature": "Judge", "splatfields": fields, "background": "<ul><li>Born</li></ul>"},
        "gear": {"notes": "<p>A ring</p>", "money": {"carried": 40, "bank": 0}},
    }
    attack = {"attribute": "dexterity", "ability": "custom", "secondaryabilityid": "item2"}
    instinct = {"label": "wod.advantages.virtue.instinct", "group": "virtue", "permanent": 4}
    items = [
        _item("Whip", "Melee Weapon", attack=attack, damage={"bonus": "2", "type": "lethal"}),
        _item("Brawl", "Ability", "wod.abilities.talent", id="brawl", value=2),
        _item("Whips", "Ability", "wod.abilities.skill", id="whips", value=3),
        _item("Willpower", "Advantage", id="willpower", permanent=7, temporary=7),
        _item("Blood", "Advantage", id="bloodpool", temporary=9, max=15, perturn=3),
        _item("Instinct", "Advantage", id="selfcontrol", **instinct),
        _item("Presence", "Power", "wod.types.discipline", value=2, level="0"),
        _item("Awe", "Power", "wod.types.disciplinepower", level="1", parentid="item6"),
    ]
    return _actor("Kazimir", "PC", system, items) | {"_stats": {"systemId": "worldofdarkness"}}


EVERY = [vtmcl, first_vtmcl, foundry_werewolf, foundry_mage, foundry_vampire]
