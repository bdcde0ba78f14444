"""Reading earlier versions. One is restored by saving its text again."""

from django.db.models import Q

from characters.versions import Version
from endpoints.answers import Listing
from endpoints.operations import Call, operation
from sessions.core.access import find_seat, find_session, require_campaign
from sessions.core.models import GameSession, Seat
from sessions.core.roles import Viewer
from sessions.versions.keeping import SUMMARY
from sessions.versions.models import CampaignTextVersion


def versions_about(subject: Seat | GameSession, viewer: Viewer) -> list[Version]:
    if isinstance(subject, Seat):
        viewer.require_gm(subject.session_id)
        require_campaign(subject)
    else:
        viewer.require_gm(subject.id)
    return versions_of(subject.campaign_id or "", subject.pk, viewer, SUMMARY)


def versions_of(campaign_id: str, subject_id: str, viewer: Viewer, common: str) -> list[Version]:
    """Those of the field `common`, and of the viewer's own note."""
    # What a GM has erased from a note is theirs alone, even if the note is shared.
    versions = CampaignTextVersion.objects.filter(
        Q(field=common) | Q(editor_id=viewer.user_id),
        campaign_id=campaign_id,
        subject_id=subject_id,
    )
    return [Version.model_validate(each, from_attributes=True) for each in versions.order_by("-id")]


@operation("GET characters/{character_id}/gm-notes/versions/", page="note_versions", tag="GM notes")
def list_note_versions(call: Call, character_id: str) -> Listing[Version]:
    """Earlier versions of your note on a character, newest first. GM only."""
    return Listing(results=versions_about(*find_seat(call.user, character_id)))


@operation("GET sessions/{session_id}/versions/", page="session_versions")
def list_session_versions(call: Call, session_id: str) -> Listing[Version]:
    """Earlier versions of a session's `summary` and of your `gm_note`, newest first. GM only."""
    return Listing(results=versions_about(*find_session(call.user, session_id)))
