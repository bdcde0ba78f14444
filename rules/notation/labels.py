"""The words after a roll. They are its label only if they cannot be more of the roll."""

import re
import unicodedata

from rules.notation.expression import mistake
from rules.refusals import gettext_noop as _
from rules.values import MAX_NAME

_SEPARATOR = re.compile(r"\s*#\s*|[,:;]?\s+")
# Dice tools read `k3` and `d1` in different ways, so neither is guessed at.
_KEEPING = re.compile(r"(?:k|kh|kl|dh|dl)(?:\s*[0-9]|\s*$)|k[hl]\b", re.IGNORECASE)
# What other tools would take for rerolling, multiplying or counting.
_MODIFIER = re.compile(r"(?:[dкдxхer]|r[or]|c[sf]|min?|max?)\s*[<>=]*[0-9]", re.IGNORECASE)
# More dice, or a sign and a number, as in "2d6 fire + 3". The hyphen of "AK-47" is no sign.
_MORE = re.compile(
    r"(?<!\w)[0-9]*[dкд](?:[0-9]|%)|(?:[+*×÷−]|(?<!\w)[-–—/])\s*\(?[0-9]", re.IGNORECASE
)


def label_of(typed: str, at: int) -> str:
    """The label in what is left of the text from `at` on. After a `#`, anything is one."""
    separator = _SEPARATOR.match(typed, at)
    start = separator.end() if separator else at
    label = " ".join(typed[start:].split())
    if label and not (separator and "#" in separator[0]):
        _refuse_notation(typed, start, apart=bool(separator))
    if len(label) > MAX_NAME:
        message = _("A label is at most %(limit)s characters long: %(place)s")
        raise mistake("expression_limit", message, typed, start, limit=MAX_NAME)
    return label


def _refuse_notation(typed: str, at: int, apart: bool) -> None:
    if _KEEPING.match(typed, at):
        message = _("To keep the 3 highest dice write kh3, and for the lowest kl3: %(place)s")
    elif typed[at] == ")":
        message = _("This bracket closes nothing: %(place)s")
    elif not apart or _MODIFIER.match(typed, at) or not _is_wordy(typed[at:]):
        message = _("A sign (+ − * /) must come here, or a space and a label: %(place)s")
    elif more := _MORE.search(typed, at):
        at = more.start()
        message = _("Put the whole roll before the label, or start the label with #: %(place)s")
    else:
        return
    raise mistake("unclear_expression", message, typed, at)


def _is_wordy(text: str) -> bool:
    """It begins with a letter or an emoji, perhaps inside quotes or brackets."""
    kinds = map(unicodedata.category, text)
    first = next((kind for kind in kinds if kind[0] in "LN" or kind == "So"), "N")
    return first[0] != "N" and text[0] not in "!%"
