from endpoints.operations import operations_in
from sessions.core.actions import EXPERIENCE_AWARDED
from sessions.core.feature import Feature, Inbox, Region
from sessions.experience import (
    awards,
    pages,  # noqa: F401  It has a reply, and no page of its own.
    proposals,
    regions,
    undo,
)
from sessions.experience.archive import LedgerSection, ProposalSection
from sessions.experience.inbox import proposals_and_answers
from sessions.experience.models import Proposal

_STEPS = ["made", "approved", "declined", "withdrawn"]

FEATURE = Feature(
    operations=operations_in(awards, proposals),
    path_ids={"proposal_id": (Proposal, "campaign_id")},
    regions=[
        Region("sheet.heading", "experience/proposals.html#on_sheet", regions.on_sheet, order=25),
        Region("sheet.panels", "experience/ledger.html#panel", regions.on_sheet, order=5),
        Region("campaign.main", "experience/proposals.html#queue", regions.queue, order=7),
        Region("recap.main", "experience/ledger.html#on_recap", regions.on_recap, order=12),
        Region("recap.menu", "experience/ledger.html#in_menu", regions.on_recap),
    ],
    inbox=[Inbox(proposals_and_answers)],
    on_leaving=proposals.drop_proposals,
    entries=dict.fromkeys(["experience", "proposal"], "experience/entries.html"),
    results={
        EXPERIENCE_AWARDED: awards.Awarded,
        **{f"proposal.{step}": proposals.Told for step in _STEPS},
    },
    bookkeeping=["experience", "proposal"],
    undo={"experience": undo.EXPERIENCE, "proposal": undo.PROPOSAL},
    archive=[LedgerSection, ProposalSection],
    not_archived=["experience.Proposal.campaign", "experience.Proposal.current"],
)
