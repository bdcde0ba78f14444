from endpoints.operations import operations_in
from sessions.core.feature import Feature, Region
from sessions.gm_notes import operations, regions
from sessions.gm_notes.archive import GmNoteSection
from sessions.gm_notes.search import notes_found

FEATURE = Feature(
    operations=operations_in(operations),
    regions=[
        Region("dashboard.tools", "gm_notes/notes.html#tool", regions.on_session, order=50),
        Region("recap.side", "gm_notes/notes.html#on_recap", regions.on_session, order=20),
        Region("sheet.notes", "gm_notes/notes.html#on_sheet", regions.on_sheet, order=50),
    ],
    search=[notes_found],
    archive=[GmNoteSection],
    not_archived=["play.GmNote.id", "play.GmNote.campaign"],
)
