"""What an action would change in a build, and cost, without taking it."""

from dataclasses import dataclass

from characters.experience import MAX_DIFFERENCES
from rules.actions import Action, Right
from rules.builds import Difference, differences_of
from rules.dice import FairDice
from rules.refusals import BadInput, Refusal
from rules.refusals import gettext_noop as _
from rules.system import System
from rules.values import Value
from sessions.core.models import Seat
from sessions.core.roles import Viewer
from sessions.engine.play import table_for


@dataclass(frozen=True)
class Quote:
    sheet: Value
    differences: list[Difference]
    cost: int | None


def action_to_propose(system: System, key: str) -> Action:
    for action in system.actions:
        own = action.reach == "character" and action.right is not Right.GM
        if system.key_of(action) == key and own and action.builds and not action.throws:
            return action
    raise BadInput("not_proposable", _("This action cannot be proposed."), field="action")


def quote(action: Action, asked: Value, seat: Seat, viewer: Viewer) -> Quote:
    system, before = seat.character.rules, seat.character.read_sheet()
    table = table_for(seat, viewer)
    after, _result = action(before, asked, table, FairDice())
    differences = differences_of(system.build(before), system.build(after))
    if len(differences) > MAX_DIFFERENCES:
        raise Refusal("too_much_at_once", _("This changes too much at once."))
    return Quote(after, differences, system.price(before, after, table))


def require_only_a_build(action: Action, asked: Value, seat: Seat, viewer: Viewer) -> None:
    """A GM's correction can also set Hunger or points, and the GM would not be shown that."""
    for name in asked.model_fields_set - {"base"} if action.right is Right.CORRECT else ():
        required = (n for n, field in action.input.model_fields.items() if field.is_required())
        alone = action.input.model_validate({n: getattr(asked, n) for n in (*required, name)})
        if not quote(action, alone, seat, viewer).differences:
            message = _("This changes nothing in the build, so it cannot be proposed.")
            raise BadInput("not_a_build", message, field=f"input.{name}")
