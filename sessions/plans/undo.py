"""Putting a plan back as it was, while it has not been opened."""

from datetime import datetime
from typing import Any

from pydantic import TypeAdapter

from rules.system import System
from sessions.archive.checks import columns_of
from sessions.archive.rows import Moment, require
from sessions.core.feature import Part
from sessions.core.roles import Viewer
from sessions.plans.archive import PlanRow
from sessions.plans.operations import amend
from sessions.plans.schedule import PLANS, require_runs, require_unopened

_MOMENT: TypeAdapter[datetime] = TypeAdapter(Moment)
_check_column = columns_of(PlanRow, "title", "pitch", "kind", "seats", "cancelled")


def _restore(plan_id: str, fields: dict[str, Any], viewer: Viewer) -> None:
    plan = PLANS.get(id=plan_id)
    require_runs(plan, viewer)
    require_unopened(plan)
    amend(plan, fields | ({"at": datetime.fromisoformat(fields["at"])} if "at" in fields else {}))


def _check(system: System, field: str, value: Any) -> Any:
    if field == "at":
        return _MOMENT.validate_python(value).isoformat()
    require(field != "kind" or value in ("", *system.session_kinds), "kind")
    return _check_column(system, field, value)


PLAN = Part(_restore, of="plan", check=_check)
