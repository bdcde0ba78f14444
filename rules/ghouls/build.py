"""What a character is made of. Wounds, Hunger and gear with no Qualities are its state."""

from rules.builds import Build, Piece
from rules.ghouls.sheet import Quality, Sheet


def _quality(quality: Quality, *, of: str = "", kind: str = "") -> Piece:
    sign = "positive" if quality.positive else "negative"
    marks = [sign, *["concept"] * quality.concept, *filter(None, [kind])]
    return Piece(name=quality.name, note=of, marks=marks)


def build(sheet: Sheet) -> Build:
    return {
        "kind": Piece(word=sheet.kind),
        "wound_limit": Piece(word="wound_limit", value=sheet.wound_limit),
        **{name: Piece(word=name, value=value) for name, value in sheet.attributes},
        **{f"row-{quality.id}": _quality(quality) for quality in sheet.qualities},
        **{
            f"row-{quality.id}": _quality(quality, of=gear.name, kind=gear.kind)
            for gear in sheet.gear
            for quality in gear.qualities
        },
    }
