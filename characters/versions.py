"""Earlier versions of a long text that saves itself at every pause in typing."""

from datetime import datetime, timedelta
from typing import Any

from django.db import models
from django.utils import timezone
from pydantic import Field

from accounts.models import User
from endpoints.answers import Answer
from rules.values import MAX_NAME

KEPT_VERSIONS = 20
# Erasing up to this many characters within a line, soon after another erasure, mends a typo.
TYPO = 16
SITTING = timedelta(minutes=10)


class EarlierText(models.Model):
    """A long text as it stood before an edit that erased some of it. The log keeps none."""

    field = models.CharField(max_length=40)
    text = models.TextField()
    erased = models.CharField(max_length=MAX_NAME, default="")
    # These are counted apart, so that no run of them pushes out a real loss.
    typo = models.BooleanField(default=False)
    replaced = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.field} until {self.replaced}"


class Version(Answer):
    field: str
    text: str
    erased: str = Field(description="The start of what the edit took out.")
    replaced: datetime


def _alike(one: str, other: str) -> int:
    """How many characters the two begin with in common."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((place for place, (a, b) in pairs if a != b), min(len(one), len(other)))


def erased_from(old: str, new: str, *, whole_words: bool = False) -> str:
    start = _alike(old, new)
    end = len(old) - _alike(old[start:][::-1], new[start:][::-1])
    while whole_words and start and old[start - 1 : start + 1].isalpha():
        start -= 1
    while whole_words and end < len(old) and old[end - 1 : end + 1].isalpha():
        end += 1
    return old[start:end]


def keep_version(
    versions: models.QuerySet[Any], old: str, new: str, editor: User, **which: Any
) -> None:
    """Keep `old` unless `new` only adds to it. `which` tells this text from others."""
    if old in new or not (erased := erased_from(old, new)).strip():
        return
    kept = versions.filter(**which)
    recent = kept.filter(editor=editor, replaced__gt=timezone.now() - SITTING)
    whole_line = "\n" in erased or erased.strip() in map(str.strip, old.splitlines())
    typo = len(erased) <= TYPO and not whole_line and recent.exists()
    shown = erased_from(old, new, whole_words=True).strip()[:MAX_NAME]
    versions.create(**which, editor=editor, text=old, erased=shown, typo=typo)
    oldest = kept.filter(typo=typo).order_by("-id").values_list("id", flat=True)[KEPT_VERSIONS:]
    kept.filter(id__in=list(oldest)).delete()
