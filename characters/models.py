import hashlib

from django.db import models
from django.utils import timezone

from accounts.models import User
from characters.counters import Counter
from characters.saved_rolls import SavedRoll
from characters.versions import KEPT_VERSIONS as KEPT_VERSIONS
from characters.versions import EarlierText, keep_version
from rules.system import System
from rules.systems import SYSTEMS
from rules.values import MAX_NAME, Value, new_id


def portrait_digest(image: bytes) -> str:
    return hashlib.sha256(image).hexdigest()[:20]


class Character(models.Model):
    id = models.CharField(primary_key=True, default=new_id, max_length=20)
    owner = models.ForeignKey(User, models.PROTECT)
    system = models.CharField(max_length=40)
    name = models.CharField(max_length=MAX_NAME)
    description = models.TextField(default="")
    notes = models.TextField(default="")
    # A digest of the Portrait, if it has one, so that lists never load the pictures.
    portrait = models.CharField(max_length=20, default="")
    stored_sheet = models.JSONField()
    counters = models.JSONField(default=list)
    saved_rolls = models.JSONField(default=list)
    format = models.PositiveSmallIntegerField()
    archived = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    _sheet_read: tuple[object, Value] | None = None

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> System:
        return SYSTEMS[self.system]

    def read_sheet(self) -> Value:
        """The sheet in today's format, whichever it was stored in. It is validated once."""
        if self._sheet_read is None or self._sheet_read[0] is not self.stored_sheet:
            sheet = self.rules.upgraded("sheet", self.stored_sheet, self.format)
            self._sheet_read = self.stored_sheet, self.rules.sheet.model_validate(sheet)
        return self._sheet_read[1]

    def write_sheet(self, sheet: Value) -> None:
        self.stored_sheet = sheet.model_dump(mode="json")
        self.format = self.rules.format

    def read_counters(self) -> list[Counter]:
        return [Counter.model_validate(counter) for counter in self.counters]

    def read_saved_rolls(self) -> list[SavedRoll]:
        return [SavedRoll.model_validate(roll) for roll in self.saved_rolls]

    def read_portrait(self) -> bytes | None:
        stored = Portrait.objects.filter(character=self).first() if self.portrait else None
        return bytes(stored.image) if stored else None

    def store_portrait(self, image: bytes | None) -> None:
        Portrait.objects.filter(character=self).delete()
        if image:
            Portrait.objects.create(character=self, image=image)
        self.portrait = portrait_digest(image) if image else ""
        self.save(update_fields=["portrait"])

    def rewrite(self, field: str, text: str, editor: User) -> None:
        """Replace a long text, keeping the old one unless the new one only adds to it."""
        which = {"character": self, "field": field, "owner": self.owner}
        keep_version(self.versions.all(), getattr(self, field), text, editor, **which)
        setattr(self, field, text)


class Portrait(models.Model):
    """Kept in the database, so that one backup holds everything and every worker sees it."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="+")
    image = models.BinaryField()

    def __str__(self) -> str:
        return f"portrait of {self.character_id}"


class TextVersion(EarlierText):
    character = models.ForeignKey(Character, models.CASCADE, related_name="versions")
    # Only these two may read it: erased text must not reach a later owner or GM.
    owner = models.ForeignKey(User, models.CASCADE, related_name="+")
    editor = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")


class Experience(models.Model):
    """A line of a character's ledger. It stays with the character from campaign to campaign."""

    id = models.CharField(primary_key=True, default=new_id, max_length=20)
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    # Awarded, or spent if something was bought.
    amount = models.IntegerField()
    reason = models.CharField(max_length=MAX_NAME, default="")
    bought = models.JSONField(default=list)
    # Ids, beside the names that outlive them.
    campaign = models.CharField(max_length=20, default="")
    campaign_name = models.CharField(max_length=MAX_NAME, default="")
    session = models.CharField(max_length=20, default="")
    session_title = models.CharField(max_length=MAX_NAME, default="")
    giver = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    # Only for one who is not on this server.
    giver_name = models.CharField(max_length=MAX_NAME, default="")
    at = models.DateTimeField(default=timezone.now)
    # Its event has been undone.
    removed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.amount} for {self.character_id}"
