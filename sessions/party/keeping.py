"""Keeping a removed guest's characters within the GM's reach."""

from accounts.models import User
from characters.experience import ledger_of
from characters.models import Character
from rules.values import new_id
from sessions.core.access import SEATS
from sessions.core.journal import record_about
from sessions.core.models import Journal, Member, Seat
from sessions.core.roles import Viewer
from sessions.gm_notes.models import GmNote

# More than a player brings, and few enough that a vandal's are soon cleared away.
MAX_KEPT = 10


def keep_copies(guest: Member, gm: User, viewer: Viewer) -> None:
    """A guest may have lost the login, and once they are removed no link can let them back in.

    No limit on the GM's own characters applies, since nothing may stand in the way of a removal.
    """
    seats = SEATS.filter(campaign_id=guest.campaign_id, character__owner=guest.user)
    for seat in seats.order_by("character__archived", "character__created")[:MAX_KEPT]:
        original = seat.character
        same = ["system", "name", "description", "notes", "counters", "saved_rolls"]
        same += ["stored_sheet", "format"]
        fields = {name: getattr(original, name) for name in same}
        copy = Character.objects.create(owner=gm, archived=True, **fields)
        copy.store_portrait(original.read_portrait())
        Journal.objects.create(id=copy.id)
        kept = Seat.objects.create(character=copy, campaign=seat.campaign, vetted=seat.vetted)
        for note in GmNote.objects.filter(campaign_id=guest.campaign_id, subject_id=seat.pk):
            note.pk, note.subject_id = None, copy.id
            note.save()
        for entry in ledger_of(original.id):
            entry.id, entry.character = new_id(), copy
            entry.save(force_insert=True)
        record_about(kept, "member.kept", gm, viewer, member=guest.user)
