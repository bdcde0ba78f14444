"""A sheet being filled in from a file. What does not fit goes to the notes, and is remarked on."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from rules.foreign import Foreigner, Reader
from rules.refusals import BadInput
from rules.refusals import gettext_noop as _
from rules.values import MAX_ITEMS, MAX_NAME, MAX_TEXT, is_blank, new_id
from rules.wod import names, stock
from rules.wod.generation import vitae_of
from rules.wod.imports import labels
from rules.wod.rows import MAX_BOXES, MAX_DESCRIPTION, MAX_VIRTUE
from rules.wod.sheet import (
    HEALTH_LEVELS,
    MAX_EXTRA_HEALTH,
    MAX_GEAR,
    NEW_CHARACTERS_WILLPOWER,
    Attributes,
    Sheet,
)

Fields = dict[str, Any]
NAMES_IN_A_REMARK = 12
_STOCK = [stock.TRAITS, stock.REALMS, stock.SECTIONS, stock.HEADING]


class Draft:
    def __init__(self, line: names.GameLine, reader: Reader) -> None:
        self.line, self.reader, self.translate = line, reader, reader.translate
        self.sheet: Fields = {"line": line, "attributes": {}, "specialties": {}}
        self.lists: dict[str, list[Fields]] = {
            section: [{"id": row} for row in names.usual_rows(line, section)]
            for section in [*names.SECTIONS, "pools", "heading", "weapons", "armour"]
        }
        # Those beyond the usual sections, by a usual id or by a name.
        self.sections: dict[str, list[Fields]] = defaultdict(list)
        self.description = self.picture = self.notes = ""
        self.gear: list[str] = []
        self.rolls: dict[str, Fields] = {}
        self.remarks: list[str] = []
        # The names that each remark of a whole kind lists.
        self._listed: dict[str, dict[str, None]] = {}

    def title(self, usual: str) -> str:
        """A usual thing's name, in the importer's language."""
        found = next(each.names[usual] for each in _STOCK if usual in each.names)
        return found[1] if self.reader.language == "ru" else found[0]

    def remark(self, message: str, **values: object) -> None:
        self.remarks.append(self.translate(message) % values)

    def list_under(self, message: str, name: str) -> None:
        self._listed.setdefault(message, {})[name[:60]] = None

    def write(self, text: str) -> None:
        self.notes = f"{self.notes}\n\n{text}".strip()
        if len(self.notes) > MAX_TEXT:
            message = _("Its texts come to more than the %(limit)s letters that notes can hold.")
            raise BadInput("notes_too_long", message, limit=MAX_TEXT)

    def note(self, title: str, text: str) -> None:
        if text:
            self.write(f"### {' '.join(title.split())}\n\n{text}")
            self.list_under(_("Moved to the notes: %(names)s."), title)

    def note_rest(self, rest: Iterable[tuple[str, str]]) -> None:
        for place, (path, value) in enumerate(rest):
            if not place:
                self.write("### " + self.translate(_("The rest of the file")))
            self.write(f"{path}: {value}")
            self.list_under(_("Moved to the notes: %(names)s."), path)

    def fitted(self, text: str, title: str, most: int = MAX_NAME) -> str:
        if len(text) <= most:
            return text
        self.note(title[:60], text)
        return f"{text[: most - 1]}…"

    def within(self, number: int | None, least: int, most: int, title: str) -> int:
        kept = min(max(number or 0, least), most)
        if kept != (number or 0):
            message = _("%(name)s was %(was)s, and is set to %(now)s.")
            was = self.translate(_("blank")) if number is None else number
            self.remark(message, name=title[:60], was=was, now=kept)
        return kept

    def add(self, rows: list[Fields], row: Fields, title: str) -> Fields | None:
        if len(rows) >= MAX_ITEMS:
            self.note(title, ", ".join(str(value) for value in row.values() if value) or "0")
            return None
        rows.append(row := {"id": new_id()} | row)
        return row

    def other_line(self, kind: str) -> None:
        message = _("There is no line “%(kind)s” here. The nearest is chosen, and Edit changes it.")
        self.remark(message, kind=kind[:60])

    def say(self, field: str, text: str, title: str) -> None:
        """The clan, the Nature or the Demeanour."""
        self.sheet[field] = self.fitted(text, self.translate(title))

    def fact(self, key: str, text: str) -> None:
        """By the other tool's key, which is one of `labels.FACTS`."""
        known = labels.FACTS[key.lower()]
        title = self.title(known) if known in names.HEADING else self.translate(known)
        fact = {"id": known} if known in names.HEADING else {"name": title}
        if any(other["id"] == known for other in self.lists["heading"]):
            self.note(title, text)
        elif text:
            self.add(self.lists["heading"], fact | {"text": self.fitted(text, title)}, title)

    def attribute(self, name: str, dots: int | None, specialty: str = "") -> None:
        title = self.title(name)
        self.sheet["attributes"][name] = self.within(dots, int(dots is None), 10, title)
        if specialty:
            self.sheet["specialties"][name] = self.fitted(specialty, title)

    def _usual(self, section: str, name: str) -> tuple[str, str] | None:
        """The section and the id of the usual row that a name means here."""
        ability = name if name in names.SECTION_OF else stock.ABILITIES.id_of(name)
        if ability and section not in ("backgrounds", "merits", "flaws", *names.OWN_SECTIONS):
            return None if section == "powers" else (names.SECTION_OF[ability], ability)
        glossary = stock.REALMS if self.line == "changeling" else stock.SPHERES
        power = name if name in glossary.names else glossary.id_of(name)
        usual = power in names.usual_rows(self.line, section)
        return (section, power) if power and usual else None

    def row(
        self, section: str, name: str, dots: int | None, *, hidden: bool = False, **texts: str
    ) -> str | None:
        """Put a row where its name belongs, and give its id. `name` may be a usual id."""
        usual = self._usual(section, name)
        section, usual_id = usual or (section, None)
        title = self.title(usual_id) if usual_id else name
        if is_blank(title):
            if not (dots or any(texts.values())):
                return None
            title = self.translate(_("Unnamed"))
            self.list_under(_("A row with no name is called: %(names)s."), title)
        row: Fields = {
            "dots": self.within(dots, 0, 10, title),
            "specialty": self.fitted(texts.get("specialty", ""), title),
            "description": self.fitted(texts.get("description", ""), title, MAX_DESCRIPTION),
        }
        rows = self.lists[section] if section in names.SECTIONS else self.sections[section]
        same = next((each for each in rows if each["id"] == usual_id), None)
        if usual_id and not any(row.values()):
            if same and not same.get("dots"):
                same["hidden"] = hidden
            return usual_id
        if same and not any(map(same.get, row)):
            same |= row | {"hidden": False}
            return usual_id
        # A second one of a usual row keeps its dots under the same name.
        if same:
            self.list_under(_("The file has these twice, and both are kept: %(names)s."), title)
        key = {"id": usual_id} if usual_id and not same else {"name": self.fitted(title, title)}
        added = self.add(rows, key | row, title)
        return added["id"] if added else None

    def ability(self, key: str, section: str, dots: int | None, **more: Any) -> str | None:
        """By the other tool's key. One that is not usual takes a row only if it is used."""
        section, name = labels.ability(key) or (section, "")
        if name in names.SECTION_OF:
            return self.row(section, name, dots, **more)
        if not (dots or more.get("specialty") or more.get("description")):
            return None
        return self.row(section, self.translate(name) if name else key.title(), dots, **more)

    def pool(self, usual: str | None, name: str = "", **numbers: int | None) -> None:
        """`dots`, `points` and `boxes`, each as far as the pool has it."""
        shape = names.POOLS.get(usual or "", {"boxes": 10})
        title = name or (self.title(usual) if usual else self.translate(_("Unnamed")))
        if any(pool["id"] == usual for pool in self.lists["pools"]):
            return self.note(title, " / ".join(str(n) for n in numbers.values() if n))
        pool: Fields = {"id": usual} if usual else {}
        if "dots" in shape or numbers.get("dots"):
            least, most = (1, MAX_VIRTUE) if usual in names.VIRTUES else (0, 10)
            pool["dots"] = self.within(numbers.get("dots"), least, most, title)
        if shape["boxes"]:
            points = self.within(numbers.get("points"), 0, MAX_BOXES, title)
            boxes = self.within(numbers.get("boxes") or shape["boxes"], 0, MAX_BOXES, title)
            pool |= {"points": points, "boxes": max(boxes, points)}
        named = {"name": self.fitted(title, title)} if name or not usual else {}
        self.add(self.lists["pools"], pool | named, title)
        return None

    def blood(self, points: int | None, boxes: int | None = None) -> None:
        """After the heading, which holds the generation."""
        facts = self.lists["heading"]
        vitae = vitae_of(next((f["text"] for f in facts if f["id"] == "generation"), ""))
        self.pool("blood", points=points, boxes=boxes or (vitae.blood if vitae else None))
        kept = next((pool["boxes"] for pool in self.lists["pools"] if pool["id"] == "blood"), None)
        if vitae and kept not in (None, vitae.blood):
            self.sheet["blood_overridden"] = True
            message = _("Blood keeps its %(boxes)s boxes, though the generation gives %(usual)s.")
            self.remark(message, boxes=kept, usual=vitae.blood)

    def willpower(self, rating: int | None, points: int | None) -> None:
        rating = self.within(rating or None, 1, 10, self.title("willpower"))
        points = self.within(points, 0, rating, self.translate(_("Points of Willpower")))
        self.sheet["willpower"] = {"rating": rating, "points": points}
        if arcs := max(rating - NEW_CHARACTERS_WILLPOWER, 0):
            self.sheet["arcs"] = arcs
            message = _("Completed Arcs are set to %(arcs)s, to allow Willpower %(rating)s.")
            self.remark(message, arcs=arcs, rating=rating)

    def health(self, damage: dict[str, int | None], boxes: int | None = None) -> None:
        most, title = HEALTH_LEVELS + MAX_EXTRA_HEALTH, self.translate(_("Health boxes"))
        free = self.within(boxes or HEALTH_LEVELS, HEALTH_LEVELS, most, title)
        health = self.sheet["health"] = {"extra": free - HEALTH_LEVELS}
        for harm in ("aggravated", "lethal", "bashing"):
            health[harm] = self.within(
                damage.get(harm), 0, free, self.translate(_("Damage marked"))
            )
            free -= health[harm]

    def finish(self, name: str) -> Foreigner:
        if is_blank(name):
            name = self.translate(_("Unnamed"))
            self.remark(_("The file gives the character no name."))
        name = self.fitted(name, self.translate(_("The character's name")))
        for attribute in Attributes.model_fields:
            if attribute not in self.sheet["attributes"]:
                self.attribute(attribute, None)
        if "willpower" not in self.sheet:
            self.willpower(None, None)
        sections = [
            {"id": key, "rows": rows}
            if key in names.OWN_SECTIONS
            else {"name": self.translate(key), "rows": rows}
            for key, rows in self.sections.items()
        ]
        gear = self.fitted("\n".join(self.gear), self.translate(_("Other gear")), MAX_GEAR)
        description = self.fitted(self.description, self.translate(_("Description")), MAX_TEXT)
        for message, listed in self._listed.items():
            first = list(listed)[:NAMES_IN_A_REMARK]
            self.remark(message, names=", ".join(first) + "…" * (len(first) < len(listed)))
        return Foreigner(
            name=name,
            sheet=Sheet.model_validate(
                self.sheet | self.lists | {"sections": sections, "gear": gear}
            ),
            description=description,
            notes=self.notes,
            picture=self.picture,
            rolls=self.rolls,
            remarks=self.remarks,
        )
