"""A system's sample table, laid on a running server."""

from rules.systems import SYSTEMS
from sessions.operations.actions import TAKING


def play_the_sample(table):
    """Plays its last evening with the player's characters. Returns the session's id and theirs."""
    sample = SYSTEMS[table.system].sample
    cast = {}
    for name, answers in sample.characters.items():
        new = {"system": table.system, "name": name, "campaign": table.id, **answers}
        made = table.player.post("characters/", **new)
        cast[name] = made["id"]
        if not made["approved"]:
            table.gm.post(f"characters/{made['id']}/approve/")
    session = table.open_session(*cast.values(), **sample.tonight.opening)
    table.gm.post(table.path("scenes/"), text=sample.tonight.heading)
    table.gm.post(table.path("clocks/"), name=sample.clock)
    for name, action, asked in sample.tonight.steps:
        ids = {"character_id": cast.get(name), "session_id": session, "campaign_id": table.id}
        table.gm.post(TAKING[f"{table.system}.{action}"].path.format(**ids), **asked)
    return session, list(cast.values())
