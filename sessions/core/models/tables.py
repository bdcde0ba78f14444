"""Who plays what, and where."""

from django.db import models

from accounts.models import User
from characters.models import Character
from rules.system import System
from rules.systems import SYSTEMS
from rules.table import Scene
from rules.upgrades import Fields
from rules.values import MAX_NAME, Value, new_id


class Campaign(models.Model):
    id = models.CharField(primary_key=True, default=new_id, max_length=20)
    name = models.CharField(max_length=MAX_NAME)
    system = models.CharField(max_length=40)
    house_rules = models.JSONField(default=dict)
    house_rules_format = models.PositiveSmallIntegerField(default=1)
    # Empty until the GM edits it: the system's own defaults.
    lore = models.JSONField(default=dict)
    lore_format = models.PositiveSmallIntegerField(default=1)
    # For what is written with no one reader, such as chat messages.
    language = models.CharField(max_length=10, default="en")
    # The time and the title of its next plan, for those who read the campaign alone.
    planned = models.DateTimeField(null=True)
    planned_title = models.CharField(max_length=MAX_NAME, default="")
    hand_rolls = models.BooleanField(default=True)
    # A player's new sheet, and each change to its build, waits for a GM.
    approvals = models.BooleanField(default=False)
    # Anyone may open a public roll by its link.
    proofs = models.BooleanField(default=False)
    demo = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    _lore_read: tuple[object, Value] | None = None

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> System:
        return SYSTEMS[self.system]

    @property
    def chosen_house_rules(self) -> Fields:
        """Those that are stored, in today's format. The rest take their defaults."""
        return self.rules.upgraded("house_rules", self.house_rules, self.house_rules_format)

    def read_house_rules(self) -> Value:
        return self.rules.house_rules.model_validate(self.chosen_house_rules)

    def write_house_rules(self, chosen: Fields) -> None:
        self.rules.house_rules.model_validate(chosen)
        self.house_rules, self.house_rules_format = chosen, self.rules.format

    def read_lore(self) -> Value:
        """Read once for all the cards on a page."""
        if not self.lore:
            return self.rules.default_lore
        if self._lore_read is None or self._lore_read[0] is not self.lore:
            lore = self.rules.upgraded("lore", self.lore, self.lore_format)
            self._lore_read = self.lore, self.rules.lore.model_validate(lore)
        return self._lore_read[1]

    def write_lore(self, lore: Value) -> None:
        self.lore, self.lore_format = lore.model_dump(mode="json"), self.rules.format


class Secret(models.Model):
    """Covers a hidden character or clock, and all that it does until it is revealed."""

    id = models.CharField(primary_key=True, default=new_id, max_length=20)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="secrets")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    shared = models.BooleanField(default=False)  # with the other GMs

    def __str__(self) -> str:
        return self.id


class Member(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.CASCADE)
    gm = models.BooleanField(default=False)
    # The `seq` up to which they have read the log.
    read = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="member_once")]

    def __str__(self) -> str:
        return str(self.user)


class Invite(models.Model):
    code = models.CharField(primary_key=True, default=new_id, max_length=20)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invites")
    # Somebody was removed while it was good, and so may still have it.
    predates_removal = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"invite to {self.campaign}"


class SpectatorLink(models.Model):
    """Lets anyone watch what is public. Its code is in its address, and is also its token."""

    id = models.CharField(primary_key=True, default=new_id, max_length=20)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="spectator_links")
    code = models.CharField(default=new_id, max_length=20, unique=True)
    tracks = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"spectators of {self.campaign_id}"


class GameSession(models.Model):
    class State(models.TextChoices):
        RUNNING = "running"
        PAUSED = "paused"
        ENDED = "ended"

    id = models.CharField(primary_key=True, default=new_id, max_length=20)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sessions")
    title = models.CharField(max_length=MAX_NAME)
    state = models.CharField(max_length=10, choices=State, default=State.RUNNING)
    gms = models.ManyToManyField(User, related_name="+")
    scene = models.JSONField(default=dict)
    scene_format = models.PositiveSmallIntegerField(default=1)
    summary = models.TextField(default="")
    # Players bring their characters in and out by themselves.
    open = models.BooleanField(default=False)
    opened = models.DateTimeField(auto_now_add=True)
    ended = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.title

    # Both are told the system, since most callers have not loaded this row's campaign.
    def read_scene(self, system: System) -> Scene:
        return system.scene.model_validate(system.upgraded("scene", self.scene, self.scene_format))

    def write_scene(self, system: System, scene: Scene) -> None:
        self.scene, self.scene_format = scene.model_dump(mode="json"), system.format


class Attendance(models.Model):
    """A character came to a session. The row outlives the character's part in it."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="attendance")
    # The id stays when the character is deleted, as it does in the log.
    character = models.ForeignKey(Character, models.DO_NOTHING, db_constraint=False)
    # As they were when the character was last here: later changes belong to another table.
    name = models.CharField(max_length=MAX_NAME)
    player = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    left = models.BooleanField(default=False)
    secret = models.ForeignKey(Secret, models.RESTRICT, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["session", "character"], name="attend_once")]

    def __str__(self) -> str:
        return self.name


class Seat(models.Model):
    """Where a character stands. Every character has one, in a campaign or not."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True)
    campaign = models.ForeignKey(Campaign, models.PROTECT, null=True, related_name="seats")
    # The running session, if any. As one column, it cannot hold two.
    session = models.ForeignKey(GameSession, models.SET_NULL, null=True, related_name="seats")
    # The sheet was made by the rules or passed by a GM, and has not changed out of their sight.
    vetted = models.BooleanField(default=False)
    # What the GM wants changed, while the sheet is back with its owner.
    sent_back = models.TextField(default="")
    # Its owner has not yet been told.
    just_approved = models.BooleanField(default=False)
    open = models.BooleanField(default=False)
    # Everyone who knows of the character reads its description, even with the sheet closed.
    described = models.BooleanField(default=False)
    npc = models.BooleanField(default=False)
    # A tag that non-player characters share if they were made together.
    group = models.CharField(max_length=20, default="")
    secret = models.ForeignKey(Secret, models.RESTRICT, null=True, related_name="+")
    # The `seq` of the character's last move between journals. Nothing before it can be undone.
    since = models.PositiveBigIntegerField(default=0)
    last_roll = models.ForeignKey("play.Event", models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return str(self.character)

    @property
    def journal_id(self) -> str:
        return self.campaign_id or self.character_id

    @property
    def approved(self) -> bool:
        return self.vetted or self.campaign_id is None
