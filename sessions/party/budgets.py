"""What a character would cost, while it is still being typed in."""

from pydantic import Field

from endpoints.answers import Answer
from endpoints.operations import Call, operation
from rules.systems import SYSTEMS
from rules.values import Line
from sessions.core.access import find_campaign
from sessions.engine.play import table_of
from sessions.party.characters import AnyBudget, NewCharacter, new_sheet, require_system


class UnmadeCharacter(NewCharacter):
    name: Line = ""


class Appraised(Answer):
    system: str
    budget: AnyBudget | None = Field(description="Null if the system has none.")


@operation("POST characters/budget/", writes=False)
def appraise_character(call: Call, asked: UnmadeCharacter) -> Appraised:
    """What a new character spends against the budget of creation. Nothing is stored."""
    system, campaign, gm = SYSTEMS[asked.system], None, True
    if asked.campaign:
        campaign, viewer = find_campaign(call.user, asked.campaign)
        require_system(campaign, system.key)
        gm = viewer.gm
    table = table_of(system, campaign, gm)
    sheet = new_sheet(call, asked, table)
    budget = system.appraise(sheet, table).model_dump(mode="json") if system.appraise else None
    return Appraised(system=system.key, budget=budget)
