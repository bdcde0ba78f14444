"""The grammar. It reads all of the text, or refuses it at the first place that is unclear.

sum     = product (("+" | "-") product)*
product = signed (("*" | "/") signed)*
signed  = "-"* (integer | handful | "(" sum ")")
handful = integer? "d" (integer | "%") ("!" and "kh" integer or "kl" integer, in either order)
"""

import re
from collections.abc import Callable

from rules.dice import MAX_DICE
from rules.notation.expression import Expression, Handful, Operator, mistake
from rules.notation.labels import label_of
from rules.refusals import BadInput
from rules.refusals import gettext_noop as _

MAX_LENGTH = 500
MAX_DEPTH = 20
MAX_SIDES = 10_000
TOO_MANY_DICE = _("A roll throws at most %(limit)s dice, explosions included: %(place)s")

_LOOKALIKES = str.maketrans("−–—×÷", "---*/")


class Reader:
    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.text = typed.translate(_LOOKALIKES)
        self.at = self.depth = self.dice = 0
        self.written: list[str | Handful] = []
        self.steps: list[int | Handful | Operator] = []

    def read(self) -> Expression:
        if len(self.text) > MAX_LENGTH:
            message = _("A roll is at most %(limit)s characters long: %(place)s")
            raise self._past(MAX_LENGTH, message, MAX_LENGTH)
        self._take(r"/(roll|r|р)")
        self._sum()
        return Expression(self.typed, self.written, self.steps, label_of(self.typed, self.at))

    def _sum(self) -> None:
        self._chain(r"[-+]", self._product)

    def _product(self) -> None:
        self._chain(r"[*/]", self._signed)

    def _chain(self, signs: str, operand: Callable[[], None]) -> None:
        operand()
        while sign := self._take(signs):
            self.written.append(f" {sign[1]} ")
            operand()
            self.steps.append(Operator(sign.start(1), sign[1]))

    def _signed(self) -> None:
        signs = 0
        while self._take("-"):
            signs += 1
        if signs % 2:
            self.written.append("-")
        self._operand()
        if signs % 2:
            self.steps += [-1, Operator(self.at, "*")]

    def _operand(self) -> None:
        if bracket := self._take(r"\("):
            self._brackets(bracket.start(1))
        elif dice := self._take(r"(?P<count>[0-9]*)\s*[dкд]\s*(?P<sides>[0-9]+|%)"):
            self._handful(dice)
        elif number := self._take(r"[0-9]+"):
            # "3 к атаке" is a number and a label; "3к" and "3 d" are dice without their sides.
            if self._take(r"(?<=[0-9])[dкд](?!\w)|[dд](?!\S)|к\s*$"):
                raise self._unclear(_("Say how many sides the dice have, as in 2d6: %(place)s"))
            self.written.append(str(int(number[1])))
            self.steps.append(int(number[1]))
        else:
            raise self._unclear(_("A number or dice, such as 3 or 2d6, must come here: %(place)s"))

    def _brackets(self, at: int) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise self._past(MAX_DEPTH, _("Brackets go at most %(limit)s deep: %(place)s"), at)
        self.written.append("(")
        self._sum()
        if not self._take(r"\)"):
            raise self._unclear(_("A sign or a closing bracket must come here: %(place)s"))
        self.written.append(")")
        self.depth -= 1

    def _handful(self, dice: re.Match[str]) -> None:
        at, count = dice.start(1), int(dice["count"] or 1)
        sides = 100 if dice["sides"] == "%" else int(dice["sides"])
        if not 1 <= sides <= MAX_SIDES:
            message = _("A die has from 1 to %(limit)s sides: %(place)s")
            raise self._past(MAX_SIDES, message, dice.start("sides"))
        self.dice += count
        if self.dice > MAX_DICE:
            raise self._past(MAX_DICE, TOO_MANY_DICE, at)
        bang = self._take("!")
        keep = self._take(r"k\s*(?P<end>[hl])\s*(?P<count>[0-9]+)")
        bang = bang or self._take("!")
        if bang and sides == 1:
            raise self._unclear(_("A d1 would explode for ever: %(place)s"), bang.start(1))
        kept = int(keep["count"]) if keep else None
        handful = Handful(at, count, sides, bool(bang), kept, not keep or keep["end"] in "hH")
        self.written.append(handful)
        self.steps.append(handful)

    def _take(self, pattern: str) -> re.Match[str] | None:
        """Step over any spaces and this, which becomes group 1, if it comes next."""
        found = re.compile(rf"\s*+({pattern})", re.IGNORECASE).match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def _unclear(self, message: str, at: int | None = None) -> BadInput:
        if at is None:
            at = len(self.text) - len(self.text[self.at :].lstrip())
        return mistake("unclear_expression", message, self.typed, at)

    def _past(self, limit: int, message: str, at: int) -> BadInput:
        return mistake("expression_limit", message, self.typed, at, limit=limit)
