"""Who someone is at a table, and what that lets them know and do."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from endpoints.sql import run
from rules.refusals import Forbidden, NotFound
from rules.refusals import gettext_noop as _
from sessions.core.models import Attendance, GameSession, Seat, Secret


class Roster:
    """A campaign's roles. Each part is read when first needed, once for any number of viewers."""

    def __init__(self, campaign_id: str) -> None:
        self.campaign_id = campaign_id

    @cached_property
    def is_gm(self) -> dict[str, bool]:
        return dict(
            run("SELECT user_id, gm FROM play_member WHERE campaign_id = %s", self.campaign_id)
        )

    @cached_property
    def _characters(self) -> list[tuple[str, str, bool, str]]:
        return run(
            "SELECT id, owner_id, open, portrait FROM play_seat JOIN characters_character"
            " ON id = character_id WHERE campaign_id = %s",
            self.campaign_id,
        )

    @cached_property
    def portraits(self) -> dict[str, str]:
        return {character: tag for character, _owner, _opened, tag in self._characters}

    @cached_property
    def sheets(self) -> dict[str, tuple[str, bool]]:
        """Each character's owner, and whether they have opened it to the table."""
        return {character: (owner, opened) for character, owner, opened, _tag in self._characters}

    @cached_property
    def sessions(self) -> dict[str, str | None]:
        """Each character's running session."""
        return dict(
            Seat.objects.filter(campaign_id=self.campaign_id).values_list("pk", "session_id")
        )

    @cached_property
    def gms_playing(self) -> set[tuple[str, str]]:
        """(user, session) wherever a GM brought a character to a session that another GM runs."""
        gms = [user for user, gm in self.is_gm.items() if gm]
        if len(gms) < 2:
            return set()
        sessions = GameSession.objects.filter(campaign_id=self.campaign_id)
        running = set(sessions.filter(gms__in=gms).values_list("gms", "id"))
        came = Attendance.objects.filter(session__campaign_id=self.campaign_id, player__in=gms)
        led = {session for _gm, session in running}
        return {
            (user, session)
            for user, session in came.values_list("player_id", "session_id")
            if session in led and (user, session) not in running
        }

    @cached_property
    def secrets(self) -> dict[str, Secret]:
        return Secret.objects.filter(campaign_id=self.campaign_id).in_bulk()

    def secret(self, secret_id: str) -> Secret:
        # A read takes no lock, so it can meet something that was hidden after it began.
        if secret_id not in self.secrets:
            del self.secrets
        return self.secrets[secret_id]

    def onlooker(self) -> "Viewer":
        """Someone at the table with no character, such as its chat."""
        return Viewer("onlooker", self)

    def spectator(self) -> "Viewer":
        return Spectator("spectator", self)

    def viewer(self, user_id: str) -> "Viewer":
        if user_id not in self.is_gm:
            raise NotFound
        return Viewer(user_id, self)


@dataclass(frozen=True)
class Viewer:
    """A member of a campaign or, with no roster, the owner of a lone character."""

    user_id: str
    roster: Roster | None
    spectator: ClassVar[bool] = False

    @property
    def gm(self) -> bool:
        return self.roster is None or self.roster.is_gm.get(self.user_id, False)

    @property
    def has_co_gms(self) -> bool:
        return self.roster is not None and sum(self.roster.is_gm.values()) > 1

    def runs(self, session_id: str | None) -> bool:
        """Whether they have a GM's powers over what happens in this session, or outside any."""
        if self.roster is None or session_id is None or not self.gm:
            return self.gm
        return (self.user_id, session_id) not in self.roster.gms_playing

    def knows(self, secret_id: str | None, session_id: str | None) -> bool:
        """A secret is its author's, and once shared also that of the GMs of where it is."""
        if secret_id is None or self.roster is None:
            return True
        own = self.roster.secret(secret_id).author_id == self.user_id
        return own or (self.is_shared(secret_id) and self.runs(session_id))

    def is_shared(self, secret_id: str | None) -> bool:
        """One whose author is no longer a GM counts too, or nobody could reach what it hides."""
        if secret_id is None or self.roster is None:
            return False
        secret = self.roster.secret(secret_id)
        return secret.shared or not self.roster.is_gm.get(secret.author_id or "")

    def sees(self, seat: Seat) -> bool:
        return self.knows(seat.secret_id, seat.session_id)

    def controls(self, seat: Seat) -> bool:
        return self.runs(seat.session_id) and self.sees(seat)

    def owns(self, seat: Seat) -> bool:
        return seat.character.owner_id == self.user_id

    def can_edit(self, seat: Seat) -> bool:
        return self.owns(seat) or self.controls(seat)

    def reads(self, seat: Seat) -> bool:
        return self.owns(seat) or seat.open or self.controls(seat)

    def reads_past_of(self, character_id: str, owner_then: str, session_id: str | None) -> bool:
        if owner_then == self.user_id or self.roster is None:
            return True
        if self.runs(session_id) and not self._plays_beside(character_id):
            return True
        owner, opened = self.roster.sheets.get(character_id, (owner_then, False))
        return opened or owner == self.user_id

    def _plays_beside(self, character_id: str) -> bool:
        """A GM who plays in a session must not learn its sheets from their older events."""
        if self.roster is None or not self.roster.gms_playing:
            return False
        return not self.runs(self.roster.sessions.get(character_id))

    def require_gm(self, session_id: str | None = None) -> None:
        if not self.runs(session_id):
            raise Forbidden("gm_only", _("Only the GM can do this."))

    def require_can_edit(self, seat: Seat) -> None:
        if not self.can_edit(seat):
            raise Forbidden("not_yours", _("Only the character's owner or the GM can do this."))

    def require_owner(self, seat: Seat) -> None:
        if not self.owns(seat):
            raise Forbidden("owner_only", _("Only the character's owner can do this."))


class Spectator(Viewer):
    """Anyone at all, by a link. A sheet that is open to the table is still closed to them."""

    spectator = True

    def reads(self, seat: Seat) -> bool:
        return False

    def reads_past_of(self, character_id: str, owner_then: str, session_id: str | None) -> bool:
        return False
