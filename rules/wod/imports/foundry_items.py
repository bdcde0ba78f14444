"""A Foundry actor's items: powers, Backgrounds, weapons, armour and, in the PC layout, traits."""

from collections.abc import Callable
from typing import Any

from rules.refusals import gettext_noop as _
from rules.values import MAX_NAME, is_blank
from rules.wod import names
from rules.wod.imports import labels
from rules.wod.imports.draft import Draft
from rules.wod.imports.foundry_pools import USUAL, read_pool
from rules.wod.imports.foundry_texts import plain, worded
from rules.wod.imports.source import Source
from rules.wod.rows import MAX_DESCRIPTION
from rules.wod.sheet import Attributes

# The tool's own bookkeeping, wherever it stands.
IGNORED = {
    *("_id", "_stats", "sort", "flags", "ownership", "permission", "folder", "img", "image"),
    *("label", "max", "roll", "total", "order", "version", "game", "settings", "groupname"),
    *("iscreated", "isvisible", "isfavorited", "isrollable", "isweapon", "isactive", "combat"),
}
_DETAILS = {
    "reference": _("Source"),
    "range": _("Range"),
    "rate": _("Rate of fire"),
    "its clip": _("Clip"),
    "conceal": _("Concealment"),
    "dexpenalty": _("Dexterity penalty"),
    "istwohanded": _("Two-handed"),
    "isnatural": _("Natural weapon"),
    "soak by kind": _("Against bashing, lethal and aggravated"),
    "its bonuses": _("Bonuses, which are not applied"),
    "its forms": _("Worn in the forms"),
    "level": _("Level"),
    "difficulty": _("Difficulty"),
}
# By `system.type`: the section, and the field that holds the dots.
_ROWS = {
    **{kind: (f"{kind}s", "level") for kind in ("background", "merit", "flaw", "rite", "ritual")},
    **dict.fromkeys(
        ["discipline", "lore", "art", "edge", "numina", "arcanoi", "hekau"], ("powers", "value")
    ),
    **{f"{kind}secondability": (f"{kind}s", "value") for kind in ("talent", "skill", "knowledge")},
    "gift": ("powers", "level"),
    "disciplinepath": ("paths", "value"),
    "othertraits": (labels.OTHER_TRAITS, "value"),
}


def _condense(system: Source) -> None:
    """Lists that would otherwise take a line for each of their fields."""
    bonuses = [
        " ".join(text for _at, text in each.take_rest(IGNORED))
        for each in system.entries("bonuslist")
    ]
    forms = [form.removeprefix("has") for form in system["forms"] if system["forms"].flag(form)]
    system.fields |= {"its bonuses": ", ".join(bonuses), "its forms": ", ".join(forms)}


class Items:
    def __init__(self, draft: Draft, items: list[Source], trait_ids: dict[str, str]) -> None:
        self.draft, self.items = draft, items
        # What each of the file's keys and item ids has become, for the rolls that name them.
        self.trait_ids = trait_ids
        self.names = {item.peek("_id"): item.peek("name") for item in items}

    def read(self) -> None:
        """Traits come first, since weapons and powers are rolled with them."""
        readers: dict[str, Callable[[str, Source, Source], None]] = {
            "Ability": self._ability,
            "Advantage": self._advantage,
            "Sphere": self._sphere,
            "Realm": self._sphere,
            **dict.fromkeys(["Trait", "Feature", "Power", "Rote"], self._row),
            **dict.fromkeys(["Melee Weapon", "Ranged Weapon"], self._weapon),
            "Armor": self._armour,
            **dict.fromkeys(["Fetish", "Item"], self._gear),
        }
        order = list(readers)
        for item in sorted(
            self.items, key=lambda i: [*order, i.peek("type")].index(i.peek("type"))
        ):
            name = worded(item.text("name"))
            name = self.draft.translate(_("Unnamed")) if is_blank(name) else name
            readers.get(item.peek("type"), self._note)(name, item, item["system"])

    def _described(self, name: str, item: Source, system: Source) -> str:
        """Its own words, then whatever else it has that the sheet has no field for."""
        texts = [plain(system.text(key)) for key in ("description", "details")]
        item.drop("type")
        _condense(system)
        system.drop("type", "parentid", "id", "group", "isequipped")
        rest = [*system.take_rest(IGNORED), *item.take_rest(IGNORED)]
        titles = (
            self.draft.translate(_DETAILS[at]) if at in _DETAILS else at for at, _text in rest
        )
        if rest:
            self.draft.list_under(_("Some details are kept only as text, under: %(names)s."), name)
        details = "; ".join(
            f"{title}: {text}" for title, (_at, text) in zip(titles, rest, strict=True)
        )
        return "\n\n".join(filter(None, [*texts, details]))

    def _about(self, name: str, item: Source, system: Source) -> dict[str, Any]:
        specialty = system.text("speciality")
        return {"specialty": specialty, "description": self._described(name, item, system)}

    def _note(self, name: str, item: Source, system: Source) -> None:
        kind = worded(system.peek("type") or item.peek("type"))
        self.draft.note(
            name, "\n\n".join(filter(None, [kind, self._described(name, item, system)]))
        )

    def _gear(self, name: str, item: Source, system: Source) -> None:
        self.draft.gear.append(
            " — ".join(filter(None, [name, self._described(name, item, system)]))
        )

    def _remember(self, row_id: str | None, *keys: str) -> None:
        self.trait_ids |= {key: row_id for key in keys if key and row_id}

    def _ability(self, name: str, item: Source, system: Source) -> None:
        key, item_id, dots = system.peek("id"), item.peek("_id"), system.number("value")
        kind = f"{system.peek('type').rpartition('.')[2]}s"
        section = kind if kind in names.ABILITIES else "talents"
        hidden = system["settings"].flag("isvisible") is False
        about = self._about(name, item, system)
        if labels.ability(key):
            row_id = self.draft.ability(key, section, dots, hidden=hidden, **about)
        else:
            row_id = self.draft.row(section, name, dots, **about)
        self._remember(row_id, key, item_id)

    def _advantage(self, name: str, item: Source, system: Source) -> None:
        read_pool(self.draft, system.peek("id"), system, name)
        self.draft.note(name, self._described(name, item, system))

    def _sphere(self, name: str, item: Source, system: Source) -> None:
        key, dots = system.peek("id"), system.number("value")
        usual = labels.REALMS.get(key) if item.peek("type") == "Realm" else key
        known = usual if usual in names.usual_rows(self.draft.line, "powers") else None
        row_id = self.draft.row("powers", known or name, dots, **self._about(name, item, system))
        self._remember(row_id, key)

    def _row(self, name: str, item: Source, system: Source) -> None:
        kind, item_id = system.peek("type").rpartition(".")[2], item.peek("_id")
        parent = self.names.get(system.peek("parentid") or "no parent", "")
        section, rating = _ROWS.get(kind) or (_("Particular powers"), "level")
        if item.peek("type") == "Rote":
            section = "rotes"
        elif kind not in _ROWS and item.peek("type") != "Power":
            return self._note(name, item, system)
        dots = system.number(rating) or system.number("value")
        self._save_roll(name, system)
        about = self._about(name, item, system)
        about["specialty"] = ", ".join(filter(None, [parent, about["specialty"]]))
        return self._remember(self.draft.row(section, name, dots, **about), item_id)

    def _trait(self, key: str) -> str | None:
        """The id of what a roll names, if the sheet can roll it."""
        if key in Attributes.model_fields or key == "willpower":
            return key
        if USUAL.get(key) in names.RATED_POOLS:
            return USUAL[key]
        _section, usual = labels.ability(key) or ("", "")
        return self.trait_ids.get(key) or (usual if usual in names.SECTION_OF else None)

    def _save_roll(self, name: str, system: Source) -> None:
        """A roll that the sheet cannot make, or has no room for, stays in the description."""
        traits = [self._trait(key) for key in map(system.peek, ["dice1", "dice2"]) if key]
        rolls = self.draft.rolls
        no_room = len(rolls) == self.draft.reader.most_rolls or name[:MAX_NAME] in rolls
        if no_room or not (traits and all(traits)):
            return
        system.drop("dice1", "dice2")
        roll: dict[str, Any] = {"traits": traits}
        if system.peek("difficulty") in map(str, range(2, 11)):
            roll["difficulty"] = system.number("difficulty")
        if bonus := system.number("bonus"):
            roll["modifier"] = self.draft.within(bonus, -50, 50, name)
        rolls[name[:MAX_NAME]] = roll

    def _equip(self, rows: str, name: str, item: Source, system: Source, **fields: Any) -> None:
        draft = self.draft
        description = draft.fitted(self._described(name, item, system), name, MAX_DESCRIPTION)
        row = {"name": draft.fitted(name, name), "description": description}
        draft.add(draft.lists[rows], row | fields, name)

    def _weapon(self, name: str, item: Source, system: Source) -> None:
        draft, attack, damage = self.draft, system["attack"], system["damage"]
        traits = []
        for key in ("attribute", "ability", "secondaryabilityid"):
            if trait := self._trait(attack.peek(key)):
                traits.append(trait)
            if trait or attack.peek(key) == "custom":
                attack.drop(key)
        if not traits:
            draft.list_under(_("Set to hit with Dexterity alone: %(names)s."), name)
        harm = damage.peek("type") in ("bashing", "lethal", "aggravated") and damage.text("type")
        system.fields["its clip"] = system["clip"].text("max")
        self._equip(
            "weapons",
            name,
            item,
            system,
            traits=traits or ["dexterity"],
            modifier=draft.within(attack.number("accuracy"), -50, 50, name),
            difficulty=draft.within(system.number("difficulty") or 6, 2, 10, name),
            damage=draft.within(damage.number("bonus"), 0, 30, name),
            harm=harm or "lethal",
            strength=damage.peek("attribute") == "strength" and bool(damage.text("attribute")),
        )

    def _armour(self, name: str, item: Source, system: Source) -> None:
        soak = system["soak"]
        against = [soak.number(harm) or 0 for harm in ("bashing", "lethal", "aggravated")]
        dice = self.draft.within(max(against), 0, 30, name)
        if len(set(against)) > 1:
            message = _(
                "%(name)s soaked %(was)s dice of bashing, lethal and aggravated damage. "
                "It now adds %(dice)s to any soak."
            )
            was = " / ".join(map(str, against))
            self.draft.remark(message, name=name[:60], was=was, dice=dice)
            system.fields["soak by kind"] = was
        self._equip("armour", name, item, system, dice=dice, worn=bool(system.flag("isequipped")))
