"""What a character is made of. Points, damage, descriptions and gear are its state."""

from rules.builds import Build, Piece
from rules.wod import names
from rules.wod.rows import Pool, Trait
from rules.wod.sheet import Attributes, Sheet


def _trait(row: Trait, *marks: str, section: str = "") -> Piece:
    return Piece(
        word="" if row.name else row.id,
        name=row.name,
        value=row.dots,
        note=", ".join(filter(None, [section, row.specialty])),
        marks=[*marks, *["favoured"] * row.favoured],
    )


def _pool(pool: Pool) -> Piece:
    boxes = f"≤ {pool.boxes}" if pool.boxes else ""
    return Piece(word="" if pool.name else pool.id, name=pool.name, value=pool.dots, note=boxes)


def _rows(sheet: Sheet) -> Build:
    """An Ability or a usual power with nothing in it is only a place on the sheet."""
    own_names, rows = {section.id: section.name for section in sheet.sections}, {}
    for section, row in sheet.rows():
        blank = not (row.dots or row.specialty or row.favoured)
        if blank and (section in names.ABILITIES or not row.name):
            continue
        title = own_names.get(section, "")
        marks = [section] if row.name and not title else []
        rows[f"row-{row.id}"] = _trait(row, *marks, section=title)
    return rows


def build(sheet: Sheet) -> Build:
    numbers = {"willpower": sheet.willpower.rating, "arcs": sheet.arcs}
    numbers["extra_health"] = sheet.health.extra
    flags = ["serves_wyrm"] * sheet.serves_wyrm
    generation = Piece(word="generation", note=sheet.fact("generation"))
    return {
        "line": Piece(word=sheet.line, marks=flags),
        **({"generation": generation} if sheet.vitae else {}),
        **{name: Piece(word=name, value=value) for name, value in numbers.items()},
        **{f"row-{name}": _trait(sheet.attribute(name)) for name in Attributes.model_fields},
        **_rows(sheet),
        **{f"row-{pool.id}": _pool(pool) for pool in sheet.pools},
    }
