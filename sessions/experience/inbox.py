"""Proposals that wait for a GM, and a GM's answers that wait for their players."""

from collections.abc import Iterator

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext

from sessions.core.waiting import Tables, Waiting
from sessions.engine.builds import in_words
from sessions.experience.ledger import is_judge_of
from sessions.experience.models import Proposal


def proposals_and_answers(tables: Tables) -> Iterator[Waiting]:
    proposals = Proposal.objects.filter(campaign__in=tables.names, current=True)
    if not proposals.exists():  # Nearly always there are none, and this is far cheaper to ask.
        return
    waiting = Q(state=Proposal.State.WAITING)
    mine = Q(waiting, campaign__in=tables.run) | Q(~waiting, character__owner=tables.user)
    proposals = proposals.filter(mine)
    unread = (f"character__{name}" for name in ("notes", "description", "stored_sheet"))
    for proposal in proposals.select_related("character__seat").defer(*unread).order_by("created"):
        seat, viewer = proposal.character.seat, tables.viewers[proposal.campaign_id]
        if proposal.state == Proposal.State.APPROVED:
            kind, text = "proposal_approved", gettext("%(name)s: approved, %(what)s")
        elif proposal.state == Proposal.State.DECLINED:
            kind, text = "proposal_declined", gettext("%(name)s: declined, %(what)s")
        elif viewer.controls(seat) and is_judge_of(seat, viewer):
            kind, text = "proposal", gettext("%(name)s asks for: %(what)s")
        else:
            continue
        what = in_words(proposal.read_differences(), seat.character.system)
        text %= {"name": seat.character.name, "what": what}
        url = reverse("sheet", args=[seat.pk])
        yield tables.item(kind, proposal.id, proposal.campaign_id, text, url)
