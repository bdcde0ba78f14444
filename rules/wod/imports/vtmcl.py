"""A character from vtmcl, the web sheet at trechkalov.com, in any of its versions."""

import re
from collections import Counter
from itertools import chain
from typing import Any

from rules.foreign import Foreigner, Reader
from rules.refusals import gettext_noop as _
from rules.wod import names
from rules.wod.imports import labels
from rules.wod.imports.draft import Draft
from rules.wod.imports.source import Source
from rules.wod.sheet import LEVELS, Attributes

_LINES: dict[str, names.GameLine] = {
    "vampire": "vampire",
    "changeling": "changeling",
    "mage": "mage",
    "hunter": "mortal",
}
_FACTIONS = {"vampire": "clan", "changeling": "kith", "mage": "affiliation"}
_HARMS = {1: "bashing", 2: "lethal", 3: "aggravated"}
_LISTS = {
    "backgrounds": "backgrounds",
    "disciplines": "powers",
    "arts": "powers",
    "disciplinePaths": "paths",
    "rituals": "rituals",
    "otherTraits": labels.OTHER_TRAITS,
    "numinaAndOtherTraits": labels.OTHER_TRAITS,
}
_TEXTS = {
    "charHistory": _("The character's history"),
    "goals": _("Goals"),
    "alliesAndContacts": _("Allies and contacts"),
    "thresholds": _("Thresholds"),
    "birthrightsFrailties": _("Birthrights and frailties"),
}
_COST = re.compile(r"\(([0-9]{1,2}) ?(?:pts?|пункт(?:а|ов)?)\.?\)$")


def recognises(document: dict[str, Any]) -> bool:
    return "Version" in document and isinstance(document.get("Charsheet"), dict)


def _profile(draft: Draft, profile: Source, state: Source) -> None:
    draft.say("faction", profile.text(_FACTIONS.get(draft.line, "")), _("Clan, kith or Tradition"))
    draft.say("nature", profile.text("nature"), _("Nature"))
    draft.say("demeanour", profile.text("demeanor"), _("Demeanour"))
    legacies = filter(None, map(profile.text, ["primaryLegacy", "secondaryLegacy"]))
    draft.fact("legacies", " / ".join(legacies))
    for part in (profile, state):
        for key in part:
            if key.lower() in labels.FACTS:
                draft.fact(key, part.text(key))


def _traits(draft: Draft, file: Source) -> None:
    for name in Attributes.model_fields:
        draft.attribute(name, file["attributes"].number(name))
    for key in (abilities := file["abilities"]):
        draft.ability(key, "talents", abilities.number(key))
    more = file["abilitiesExtension"]
    for kind in ("talent", "skill", "knowledge"):
        for place in (1, 2):
            name, dots = more.text(f"{kind}Name{place}"), more.number(f"{kind}Value{place}")
            draft.row(f"{kind}s", name, dots)
    if draft.line == "mage":
        for sphere in names.SPHERES:
            draft.row("powers", sphere, file["spheres"].number(sphere))
    if draft.line == "changeling":
        for key, realm in labels.REALMS.items():
            draft.row("powers", realm, file["realms"].number(key))


def _lists(draft: Draft, file: Source) -> None:
    """The first version keeps each list as an object, by the rows' names."""
    for key, section in _LISTS.items():
        # Another line's powers are left for the notes.
        if key == {"vampire": "arts", "changeling": "disciplines"}.get(draft.line):
            continue
        for row in file.entries(key):
            dots = row.number("value") or row.number("level")
            # A ritual's level is free text there, and what is not a number stays beside its name.
            draft.row(section, row.text("name"), dots, specialty=row.text("level"))
        for name in file[key]:
            draft.row(section, name, file[key].number(name))
    for section in names.NEVER_ROLLED:
        keyed = [name for name in file[section] if file[section].flag(name) is not None]
        for text in [*file.texts(section), *keyed]:
            cost = _COST.search(text[-20:])
            name = text.removesuffix(cost[0]).strip() if cost else text
            draft.row(section, name, int(cost[1]) if cost else 0)


def _vampire(draft: Draft, state: Source, dark_ages: bool) -> None:
    draft.blood(state.number("bloodpool"))
    rating, name = ("roadValue", "roadName") if dark_ages else ("humanity", "pathName")
    draft.pool("humanity", state.text(name), dots=state.number(rating))


def _pools(draft: Draft, file: Source, preset: str) -> None:
    state, virtues = file["state"], file["virtues"]
    rating = state.number("willpowerRating") or state.number("willpower")
    draft.willpower(rating, state.number("willpowerPool") or state.number("willpower2"))
    if draft.line == "vampire":
        _vampire(draft, state, "_da_" in preset)
    if draft.line == "mortal" and (humanity := state.number("humanity")):
        draft.pool("humanity", dots=humanity)
    if draft.line == "changeling":
        for pool in ("glamour", "banality"):
            draft.pool(pool, dots=state.number(f"{pool}Rating"), points=state.number(f"{pool}Pool"))
    if draft.line == "mage":
        draft.pool("arete", dots=state.number("arete"))
        for pool in ("quintessence", "paradox"):
            draft.pool(pool, points=state.number(pool), boxes=20)
    for virtue in names.VIRTUES:
        if virtue in names.usual_pools(draft.line):
            draft.pool(virtue, dots=virtues.number(virtue))
        elif virtues.peek(virtue) == "1":  # Every line's sheet starts so.
            virtues.drop(virtue)
    if nightmare := state.number("nightmare"):
        draft.pool(None, draft.translate(labels.POOLS["nightmare"]), points=nightmare)
    if faith := state.number("faith"):
        draft.pool(None, draft.translate(labels.POOLS["faith"]), dots=faith)


def _health(draft: Draft, file: Source) -> None:
    track = file["health"] if "health" in file else file["state"]["health"]
    marked = (level for level in LEVELS if track.peek(level) in ("1", "2", "3"))
    draft.health(dict(Counter(_HARMS[int(track.text(level))] for level in marked)))


def _texts(draft: Draft, file: Source) -> None:
    draft.description = file.text("appearanceDescription")
    draft.gear += filter(None, [file.text("possessions")])
    for key, title in _TEXTS.items():
        draft.note(draft.translate(title), file.text(key) or file["state"].text(key))
    if file.peek("characterImage").startswith("data:"):
        draft.picture = file.text("characterImage")


def read(document: dict[str, Any], reader: Reader) -> Foreigner:
    whole = Source(document)
    whole.drop("Version", "Settings", "Meta", "Log")
    file = Source(whole.fields.pop("Charsheet"))
    preset = file.text("preset") or "vampire_v20"
    kind = preset.partition("_")[0]
    draft = Draft(_LINES.get(kind, "other"), reader)
    if kind != draft.line:
        draft.other_line(kind)
    draft.write(file.text("notes"))
    name = file["profile"].text("name")
    _profile(draft, file["profile"], file["state"])
    _traits(draft, file)
    _lists(draft, file)
    _pools(draft, file, preset)
    _health(draft, file)
    _texts(draft, file)
    draft.note_rest(chain(file.take_rest(), whole.take_rest()))
    return draft.finish(name)
