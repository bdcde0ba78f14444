"""Taking a whole campaign out as a file, and bringing it back."""

from tempfile import SpooledTemporaryFile
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from endpoints.files import MB, Download, Gives, Takes
from endpoints.operations import Call, operation
from endpoints.pages import go
from endpoints.snapshot import snapshot
from rules.refusals import Forbidden
from rules.refusals import gettext_noop as _
from sessions.archive.exporter import Exporter
from sessions.archive.importer import CheckedArchive, read_archive
from sessions.core.access import find_campaign
from sessions.core.quotas import require_room_for_a_campaign
from sessions.core.shown import ShownCampaign
from sessions.core.visibility import show_campaign

_ZIP = "application/zip"


def _refuse_early(call: Call, raw: Any, ids: dict[str, str]) -> Any:
    """Before the archive is read, which may take long."""
    if call.user.guest:
        raise Forbidden("guest", _("Set a password before making a campaign of your own."))
    request = call.actor.request
    # One with a key may repeat the import that took the last place, and must get its answer.
    if not (request and "Idempotency-Key" in request.headers):
        require_room_for_a_campaign(call.user)
    return raw


@operation("GET campaigns/{campaign_id}/export/", page="campaign", gives=Gives((_ZIP,)))
def export_campaign(call: Call, campaign_id: str) -> Download:
    """The campaign with its characters, portraits and log, as far as you may see them. GM only."""
    with snapshot():
        campaign, viewer = find_campaign(call.user, campaign_id)
        viewer.require_gm()
        file = SpooledTemporaryFile(MB)  # noqa: SIM115
        Exporter(campaign, viewer).write(file)
    return Download(file, _ZIP, f"{campaign.name}.zip")


@operation(
    "POST campaigns/import/",
    status=201,
    takes=Takes((_ZIP,), settings.ARCHIVE_LIMIT, read_archive),
    complete=_refuse_early,
)
def import_campaign(call: Call, upload: CheckedArchive) -> ShownCampaign:
    """Make a new campaign from an exported one.

    You are its only member, and own its characters until you give them away.
    """
    return show_campaign(upload.store(call.user), gm=True)


@import_campaign.reply
def open_campaign(request: HttpRequest, campaign: ShownCampaign) -> HttpResponse:
    return go("campaign", campaign.id)
