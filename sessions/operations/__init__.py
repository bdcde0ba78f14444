"""Everything that can be done at a table, by subject."""

from doors.operations import operations_in
from sessions.operations import (
    actions,
    campaigns,
    characters,
    game_sessions,
    invites,
    members,
    requests,
    seats,
    watching,
)

OPERATIONS = [
    *operations_in(campaigns, invites, members, game_sessions, characters, seats, watching),
    *operations_in(requests),
    *actions.TAKING.values(),
    *actions.FORECASTING.values(),
]
