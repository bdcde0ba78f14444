"""Putting back a campaign's settings and its lore."""

from typing import Any

from rules.system import System
from sessions.archive.checks import any_value, checked, columns_of
from sessions.archive.rows import Manifest
from sessions.core.feature import Part
from sessions.core.models import Campaign
from sessions.core.roles import Viewer
from sessions.engine.undo import with_fields

_check_column = columns_of(Manifest, "name", "hand_rolls", "approvals", "proofs", "language")


def _restore_settings(campaign_id: str, fields: dict[str, Any], viewer: Viewer) -> None:
    campaign = Campaign.objects.get(id=campaign_id)
    for name, value in fields.items():
        if name == "house_rules":
            campaign.write_house_rules(value)
        else:
            setattr(campaign, name, value)
    campaign.save()


def _check_setting(system: System, field: str, value: Any) -> Any:
    if field == "house_rules":
        return checked(system.house_rules, value)
    return _check_column(system, field, value)


def _read_lore(campaign_id: str) -> dict[str, Any]:
    return Campaign.objects.get(id=campaign_id).read_lore().model_dump(mode="json")


def _restore_lore(campaign_id: str, fields: dict[str, Any], viewer: Viewer) -> None:
    campaign = Campaign.objects.get(id=campaign_id)
    campaign.write_lore(with_fields(campaign.read_lore(), fields))
    campaign.save(update_fields=["lore", "lore_format"])


SETTINGS = Part(_restore_settings, of="campaign", check=_check_setting)
LORE = Part(_restore_lore, of="campaign", check=any_value, read=_read_lore)
