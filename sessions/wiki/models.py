from typing import Any, Literal, get_args

from django.db import models

from accounts.models import User
from rules.values import MAX_NAME, fold, new_id
from sessions.core.models import Campaign, GameSession, Member
from sessions.plans.models import Plan
from sessions.wiki.syntax import key_of

Kind = Literal["place", "person", "faction", "handout", "other"]
KINDS = get_args(Kind)
# The `field` of its text's earlier versions.
TEXT = "page"


class Page(models.Model):
    """Its secret text is a GM's note whose subject it is."""

    id = models.CharField(primary_key=True, default=new_id, max_length=20)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pages")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    # It then stays with the GMs if its author steps down.
    by_gm = models.BooleanField()
    title = models.CharField(max_length=MAX_NAME)
    kind = models.CharField(max_length=10, default="other")
    text = models.TextField(default="")
    for_table = models.BooleanField(default=False)
    chosen = models.ManyToManyField(Member, related_name="+")
    # Kept, so that it can be restored.
    removed = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)
    edited = models.DateTimeField()
    # The title as links name it, and the title with the text as a search compares them.
    key = models.CharField(max_length=MAX_NAME)
    words = models.TextField(default="")

    class Meta:
        indexes = [models.Index(fields=["campaign", "key"], name="pages_by_title")]

    def __str__(self) -> str:
        return self.title

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.index()
        super().save(*args, **kwargs)

    def index(self) -> None:
        self.key, self.words = key_of(self.title), fold(f"{self.title}\n{self.text}")


class Link(models.Model):
    """A name in double brackets, in a page's text or, if `secret`, in any GM's note on it."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="links")
    secret = models.BooleanField()
    key = models.CharField(max_length=MAX_NAME, db_index=True)
    # The page or the character that had this name, once it has taken another.
    target = models.CharField(max_length=20, default="", db_index=True)

    def __str__(self) -> str:
        return self.key


class Picture(models.Model):
    page = models.ForeignKey(Page, models.CASCADE, related_name="pictures")
    # A digest of the image. Texts refer to it by this, so an import need not rewrite them.
    name = models.CharField(max_length=20)
    uploader = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    size = models.PositiveIntegerField()
    # Last, so that SQLite reads the rest of a row without it.
    image = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["page", "name"], name="picture_once")]

    def __str__(self) -> str:
        return self.name


class Pin(models.Model):
    """A page is at hand for one game: a plan, with the session that it becomes, or a session."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="pins")
    plan = models.ForeignKey(Plan, models.CASCADE, null=True, related_name="+")
    session = models.ForeignKey(GameSession, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.page_id} at {self.plan_id or self.session_id}"


class Showing(models.Model):
    """The GM has shown a page to a member, who has not yet put it away."""

    id = models.CharField(primary_key=True, default=new_id, max_length=20)
    page = models.ForeignKey(Page, models.CASCADE, related_name="showings")
    member = models.ForeignKey(Member, models.CASCADE, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.page_id} for {self.member_id}"
