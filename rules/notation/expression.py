"""What a typed roll is read into."""

from dataclasses import dataclass

from rules.refusals import BadInput

_AROUND = 16


@dataclass(frozen=True)
class Handful:
    """Dice of one kind, such as `4d6kh3`. They explode first, and are then kept or dropped."""

    at: int
    count: int
    sides: int
    explodes: bool = False
    keep: int | None = None
    highest: bool = True

    def __str__(self) -> str:
        keeping = "" if self.keep is None else f"k{'h' if self.highest else 'l'}{self.keep}"
        return f"{self.count}d{self.sides}{'!' * self.explodes}{keeping}"


@dataclass(frozen=True)
class Operator:
    at: int
    sign: str


@dataclass(frozen=True)
class Expression:
    typed: str
    # Tidied, in the order of writing.
    written: list[str | Handful]
    # In the order of working: an operator follows its two operands.
    steps: list[int | Handful | Operator]
    label: str


def mistake(code: str, message: str, typed: str, at: int, **values: object) -> BadInput:
    """A refusal whose `place` quotes the text around offset `at`, and points there."""
    start, end = max(at - _AROUND, 0), at + _AROUND
    place = f"{'…' * (start > 0)}{typed[start:at]}►{typed[at:end]}{'…' * (end < len(typed))}"
    return BadInput(
        code, message, field="expression", extra={"position": at}, place=place, **values
    )
