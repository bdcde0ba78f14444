"""Where a campaign asks for approvals, no player's action or undo changes a build."""

from html import unescape

from rules.builds import Difference, Piece
from rules.refusals import Refusal
from rules.refusals import gettext_noop as _
from rules.values import Value
from sessions.core.models import Seat
from sessions.core.roles import Viewer
from sessions.core.templatetags.systems import word


def needs_approvals(seat: Seat, viewer: Viewer) -> bool:
    return seat.campaign is not None and seat.campaign.approvals and not viewer.controls(seat)


def is_settled(seat: Seat, sheet: Value) -> bool:
    """Until a sheet is finished and approved, its owner builds it freely."""
    is_draft = seat.character.rules.is_draft
    return seat.campaign_id is not None and seat.vetted and not (is_draft and is_draft(sheet))


def _rebuilds(seat: Seat, before: Value, after: Value) -> bool:
    build = seat.character.rules.build
    return is_settled(seat, before) and build(before) != build(after)


def refuse_rebuilding(seat: Seat, before: Value, after: Value) -> None:
    if _rebuilds(seat, before, after):
        message = _("This changes the character's build, so the GM must approve it. Propose it.")
        raise Refusal("needs_approval", message)


def refuse_undoing_a_build(seat: Seat, before: Value, after: Value) -> None:
    """A sheet that went back to a draft could be made anew."""
    if _rebuilds(seat, before, after) or is_settled(seat, before) > is_settled(seat, after):
        message = _("This would change the character's build, so only the GM can undo it.")
        raise Refusal("needs_approval", message)


def _title(piece: Piece, system: str) -> str:
    return piece.name or unescape(word(system, piece.word))


def _details(piece: Piece, system: str) -> str:
    marks = (unescape(word(system, mark)).lower() for mark in piece.marks)
    aside = ", ".join(filter(None, [*marks, piece.note]))
    return " ".join(
        filter(None, ["" if piece.value is None else str(piece.value), aside and f"({aside})"])
    )


def _told(difference: Difference, system: str) -> str:
    was, now = (
        piece and f"{_title(piece, system)} {_details(piece, system)}".strip()
        for piece in (difference.was, difference.now)
    )
    if (
        difference.was
        and difference.now
        and difference.was.but(value=0) == difference.now.but(value=0)
    ):
        return f"{was} → {difference.now.value}"
    return f"{was} → {now}" if was and now else f"+ {now}" if now else f"− {was}"


def in_words(differences: list[Difference], system: str) -> str:
    """In the active language."""
    return "; ".join(_told(difference, system) for difference in differences)
