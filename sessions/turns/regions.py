"""What the screens show of the turn order."""

from sessions.live.screens import CampaignScreen, Context, SheetScreen
from sessions.turns.operations import turns_of


def on_dashboard(screen: CampaignScreen) -> Context:
    turns = turns_of(screen.campaign, screen.session_id, page=True).show(screen.viewer)
    in_turn = {entry.character for entry in turns.entries}
    return {
        "turns": turns,
        "turnless": [seat.character for seat in screen.watched if seat.pk not in in_turn],
        "has_foes": any(seat.npc for seat in screen.watched),
        "thrown": any(entry.edge is not None for entry in turns.entries),
        "acting": next((e.character for e in turns.entries if e.id == turns.current), None),
    }


def on_sheet(screen: SheetScreen) -> Context:
    campaign = screen.seat.campaign
    turns = turns_of(campaign, screen.session_id, page=True) if campaign else None
    if turns is None:
        return {}
    seat, viewer = screen.seat, screen.viewer
    acting = turns.current if turns.current and turns.current.character == seat.pk else None
    return {"turns": turns.show(viewer), "own_turn": acting if viewer.owns(seat) else None}
