from endpoints.operations import operations_in
from sessions.core.actions import CHARACTER_CREATED
from sessions.core.feature import Feature, Inbox, Region, Stale
from sessions.engine.seating import Left
from sessions.party import (
    budgets,
    cards,
    characters,
    counters,
    deleting,
    files,
    live,
    npcs,
    pages,
    portraits,
    regions,
    reviews,
    roster,
    seats,
    staleness,
    undo,
)
from sessions.party.archive import CharacterSection
from sessions.party.inbox import sheets_in_review
from sessions.party.search import characters_found

_BOOKKEEPING = "created edited counted submitted approved given archived restored joined left"

FEATURE = Feature(
    operations=operations_in(
        budgets,
        characters,
        deleting,
        seats,
        reviews,
        npcs,
        counters,
        portraits,
        files,
        cards,
        roster,
    ),
    pages=pages.urlpatterns,
    regions=[
        Region("home", "party/home.html", regions.on_home, order=20),
        Region("home.imports", "party/files.html#import"),
        Region("campaign.main", "party/roster.html#mine", regions.own_characters, order=5),
        Region("campaign.main", "party/roster.html#all", regions.roster, order=20, shows=["kinds"]),
        Region("dashboard.tools", "party/npcs.html#tool", order=20),
        Region("dashboard.board", "party/cards.html", regions.cards, order=10, shows=["cards"]),
        Region("sheet.heading", "party/heading.html", order=20),
        Region("sheet.heading", "party/review.html", regions.review, order=21, shows=["sheet"]),
        Region("sheet.main", "party/system_sheet.html", shows=["sheet", "pending"]),
        Region("sheet.panels", "party/counters.html#panel", order=10, shows=["counters"]),
        Region("sheet.notes", "party/texts.html#all", order=30, shows=["texts"]),
        Region("sheet.closed", "party/texts.html#described", shows=["texts"]),
        Region("sheet.links", "party/files.html#export"),
        Region("sheet.foot", "party/standing.html", regions.standing, order=1000),
        Region("sheet.foot", "party/deleting.html", order=1010),
    ],
    stale={
        "character.counted": staleness.after_counting,
        "character.edited": staleness.after_edit,
        CHARACTER_CREATED: Stale(everything=True),
    },
    redraw={
        live.CARD: live.redraw_card,
        live.BUDGET: live.redraw_budget,
        live.AFTER_ROLL: live.redraw_after_roll,
        live.LAST_ROLL: live.redraw_last_roll,
    },
    inbox=[Inbox(sheets_in_review)],
    entries={"character": "party/entries.html"},
    results={"character.left": Left},
    bookkeeping=[f"character.{what}" for what in _BOOKKEEPING.split()],
    undo={"sheet": undo.SHEET, "character": undo.CHARACTER, "counter": undo.COUNTER},
    search=[characters_found],
    archive=[CharacterSection],
    not_archived=[
        # The importer owns every character, and each plays the campaign's system.
        *("characters.Character.owner", "characters.Character.system"),
        *("play.Seat.character", "play.Seat.campaign"),
        "play.Seat.just_approved",  # It is news for an owner who stays behind.
        "characters.Portrait",  # It goes as a file of its own.
        "characters.TextVersion",  # Erased text must not reach a later owner.
    ],
)
