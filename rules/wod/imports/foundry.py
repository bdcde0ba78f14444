"""An actor from Foundry VTT's system `worldofdarkness`, in the older layout or the PC one."""

from itertools import chain
from typing import Any

from rules.foreign import Foreigner, Reader
from rules.refusals import gettext_noop as _
from rules.wod import names
from rules.wod.forms import FORMS
from rules.wod.imports import labels
from rules.wod.imports.draft import Draft
from rules.wod.imports.foundry_items import IGNORED, Items
from rules.wod.imports.foundry_pools import read_older_pools
from rules.wod.imports.foundry_texts import plain, worded
from rules.wod.imports.source import Source
from rules.wod.sheet import LEVELS, PENALTIES, Attributes

_LINES: dict[str, names.GameLine] = {
    **{line: line for line in names.LINES},
    **dict.fromkeys(["changing breed", "changingbreed"], "werewolf"),
}
_FACTIONS = ["clan", "tribe", "kith", "affiliation"]
_TEXTS = {"background": _("The character's history"), "roleplaytip": _("How to play them")}
_NO_PICTURE = "icons/svg/mystery-man.svg"


def recognises(document: dict[str, Any]) -> bool:
    actor = Source(document)
    strength = actor["system"]["attributes"]["strength"]
    ours = actor["_stats"].peek("systemId") == "worldofdarkness" and bool(strength.fields)
    return ours or strength.peek("label") == "wod.attributes.strength"


def _kind(actor: Source) -> str:
    kind, settings = actor.text("type"), actor["system"]["settings"]
    if kind != "PC":
        return kind
    return settings.peek("splat") or settings.peek("variantsheet") or settings.peek("game")


def _heading(draft: Draft, system: Source, bio: Source) -> None:
    draft.say("nature", worded(bio.text("nature")), _("Nature"))
    draft.say("demeanour", worded(bio.text("demeanor")), _("Demeanour"))
    parts = [bio, bio["focus"], system["renown"], system["custom"]]
    places = [(key, part, key) for part in parts for key in part]
    for key in (own := bio["splatfields"]):
        own[key].drop("type", "listdata")
        places.append((key, own[key], "value"))
    texts: dict[str, list[str]] = {}
    for key, part, field in places:
        known = "legacies" if key.startswith("legacy") else "faction" if key in _FACTIONS else key
        if known in (*labels.FACTS, "faction"):
            text = worded(plain(part.text(field)))
            texts.setdefault(known, []).extend([] if text in ("", "Custom") else [text])
    draft.say("faction", " / ".join(texts.pop("faction", [])), _("Clan, kith or Tradition"))
    for key, found in texts.items():
        draft.fact(key, " / ".join(found))


def _texts(draft: Draft, actor: Source, system: Source, bio: Source) -> None:
    draft.write(plain(bio.text("notes")))
    draft.description = plain(bio.text("appearance"))
    draft.gear += filter(None, [plain(system.text("gear") or system["gear"].text("notes"))])
    for key, title in _TEXTS.items():
        draft.note(draft.translate(title), plain(bio.text(key)))
    picture = actor.text("img")
    if picture.startswith("data:"):
        draft.picture = picture
    elif picture != _NO_PICTURE:
        draft.note(draft.translate(_("The picture's address")), picture)


def _attributes(draft: Draft, attributes: Source) -> None:
    for name in Attributes.model_fields:
        rating = attributes[name]
        draft.attribute(name, rating.number("value"), rating.text("speciality"))
        rating.drop("type", "bonus")
    # Of the fifth edition. Each starts at one dot, whether it is played or not.
    for name in ("composure", "resolve"):
        attributes[name].drop("type", "bonus", *["value"] * (attributes[name].peek("value") == "1"))


def _older_traits(draft: Draft, system: Source) -> dict[str, str]:
    """Abilities are nested by kind, or flat with a `type`. Gives each row's id by its key."""
    abilities, ids = system["abilities"], {}
    kinds = [kind for kind in ("talent", "skill", "knowledge") if kind in abilities]
    found = [(key, abilities[kind][key], kind) for kind in kinds for key in abilities[kind]]
    found += [(key, abilities[key], "") for key in abilities if key not in kinds]
    for key, ability, kind in found:
        section = f"{ability.text('type') or kind}s"
        section = section if section in names.ABILITIES else "talents"
        dots, specialty = ability.number("value"), ability.text("speciality")
        if name := ability.text("altlabel"):
            ids[key] = draft.row(section, name, dots, specialty=specialty)
        else:
            hidden = ability.flag("isvisible") is False
            row_id = draft.ability(key, section, dots, specialty=specialty, hidden=hidden)
            ids[key] = ids.get(key) or row_id
    for key in names.SPHERES if draft.line == "mage" else ():
        sphere = system["spheres"][key]
        draft.row("powers", key, sphere.number("value"), specialty=sphere.text("speciality"))
    return {key: row_id for key, row_id in ids.items() if row_id}


def _health(draft: Draft, system: Source) -> None:
    health = system["health"]
    damage = {harm: health["damage"].number(harm) for harm in ("bashing", "lethal", "aggravated")}
    draft.health(damage, system["traits"]["health"]["totalhealthlevels"].number("max"))
    health["damage"].drop("woundlevel", "woundpenalty")
    system["traits"].drop("health")
    # An unusual level is left for the notes, since extra boxes here carry no penalty.
    for level, usual in zip(LEVELS, PENALTIES[1:], strict=True):
        boxes, penalty = health[level].peek("value"), health[level].peek("penalty")
        if boxes == "1" and (usual is None or penalty == str(usual)):
            health.drop(level)


def _form(draft: Draft, shapes: Source) -> None:
    for form in FORMS if draft.line == "werewolf" else ():
        if shapes[form].flag("isactive"):
            draft.sheet["form"] = form
        shapes.drop(form)


def read(document: dict[str, Any], reader: Reader) -> Foreigner:
    actor = Source(document)
    kind, name, system = _kind(actor), actor.text("name"), actor["system"]
    draft = Draft(_LINES.get(kind.lower(), "other" if kind else "mortal"), reader)
    if kind and kind.lower() != draft.line:
        draft.other_line(kind)
    bio = system["bio"] if system["bio"].fields else system
    _texts(draft, actor, system, bio)
    _heading(draft, system, bio)
    _attributes(draft, system["attributes"])
    trait_ids = _older_traits(draft, system)
    read_older_pools(draft, system)
    _health(draft, system)
    _form(draft, system["shapes"])
    Items(draft, actor.entries("items"), trait_ids).read()
    system.drop("soak", "initiative", "movement", "favoriterolls", "isequipped")
    actor.drop("prototypeToken", "token")
    draft.note_rest(chain(system.take_rest(IGNORED), actor.take_rest(IGNORED)))
    return draft.finish(name)
