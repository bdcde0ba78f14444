"""What the screens show of plans."""

from django.utils import timezone

from sessions.gm_notes.operations import read_notes
from sessions.live.screens import CampaignScreen, Context, Screen
from sessions.plans.models import CalendarFeed, Plan
from sessions.plans.schedule import SAME_DAY, show_plan, unopened
from sessions.plans.sign_ups import in_words, with_news


def _drawn(plan: Plan, screen: CampaignScreen) -> Context:
    viewer, shown = screen.viewer, show_plan(plan, screen.viewer)
    signed = {each.character for each in shown.sign_ups}
    own = (c for c in screen.party if c.owner == viewer.user_id and not c.npc)
    notes = read_notes(plan.campaign_id, plan.id, viewer) if shown.may_run else []
    return {
        "plan": shown,
        "seated": [each for each in shown.sign_ups if not each.waiting],
        "waiting": [each for each in shown.sign_ups if each.waiting],
        "unsigned": [character for character in own if character.id not in signed],
        "note": next((note for note in notes if note.author == viewer.user_id), None),
        "shared_notes": [note for note in notes if note.author != viewer.user_id and note.text],
    }


def plans(screen: CampaignScreen) -> Context:
    """A GM also sees those that are overdue, to open them or call them off."""
    since = timezone.now() - SAME_DAY
    listed = (p for p in unopened(screen.campaign.id) if p.at > since or screen.viewer.gm)
    own = with_news(screen.viewer.user_id).filter(plan__campaign=screen.campaign)
    news = own.values_list("plan", "news", "character__name", "plan__title")
    return {
        "plans": [_drawn(plan, screen) for plan in listed],
        "news": [(plan_id, in_words(*told)) for plan_id, *told in news],
    }


def on_account(screen: Screen) -> Context:
    return {"has_feed": CalendarFeed.objects.filter(user=screen.call.user).exists()}
