"""What a system's action changes on open pages."""

from rules.systems import ACTIONS, SYSTEMS
from sessions.core.feature import EVERYTHING, Stale
from sessions.core.models import Event
from sessions.core.templatetags.systems import has_template


def after_action(event: Event) -> Stale:
    action = ACTIONS.get(event.action)
    if action is None:  # A free roll in the system's shorthand.
        return Stale()
    if action.reach != "character" or action.finishes:
        return EVERYTHING
    actor, topics = event.cast[0]["id"], []
    if event.changes:
        topics.append(f"sheet:{actor}")
    if any(change["field"] == SYSTEMS[event.system].kind_field for change in event.changes):
        topics.append("kinds")
    if action.becomes_last_roll:
        apart = has_template(event.system, "after_roll.html")
        topics.append(f"last_roll:{actor}" if apart else f"sheet:{actor}")
    if event.cause_id or len(event.cast) > 1:
        topics += [f"pending:{character['id']}" for character in event.cast]
    if len(event.cast) > 1:  # Each side's sheet and card show the other's answer.
        topics += [f"sheet:{character['id']}" for character in event.cast]
    return Stale(topics)
