"""What a character is made of. Injuries, modifiers, Force points and gear are its state."""

from rules.builds import Build, Piece
from rules.two_d6.sheet import Sheet, Vice


def _vice(vice: Vice) -> Piece:
    marks = ["vices", *["cured"] * vice.cured]
    return Piece(name=vice.name, note=f"{vice.start} +{vice.growth}", marks=marks)


def build(sheet: Sheet) -> Build:
    numbers = {"level": sheet.level, "force_maximum": sheet.force and sheet.force.maximum}
    speed = "" if sheet.speed_override is None else f"{sheet.speed_override:g}"
    texts = {"race": sheet.race, "profession": sheet.profession, "speed": speed}
    return {
        **{
            name: Piece(word=name, value=value)
            for name, value in (dict(sheet.stats) | numbers).items()
            if value is not None
        },
        **{name: Piece(word=name, note=text) for name, text in texts.items() if text},
        **{f"row-{skill.id}": Piece(name=skill.name, value=skill.value) for skill in sheet.skills},
        **{f"row-{vice.id}": _vice(vice) for vice in sheet.vices},
        **{
            f"row-{item.id}": Piece(name=item.name, marks=[kind])
            for kind in ("artifacts", "patrons")
            for item in getattr(sheet, kind)
        },
    }
