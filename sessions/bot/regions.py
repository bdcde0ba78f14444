"""What the screens show of the bots."""

from sessions.bot.bots import BotToken
from sessions.bot.models import Bot, Link
from sessions.bot.setting_up import bots_of
from sessions.chat.models import Destination
from sessions.core.models import Campaign
from sessions.live.screens import CampaignScreen, Context, Screen, SheetScreen


def on_chat_page(screen: CampaignScreen) -> Context:
    return {"bots": bots_of(screen.campaign.id)}


def on_dashboard(screen: CampaignScreen) -> Context:
    listening = screen.campaign.destinations.filter(commands=True)
    ids = [BotToken.of(destination).id for destination in listening]
    return {"deaf": Bot.objects.filter(id__in=ids).exclude(trouble__in=["", "slow_down"]).exists()}


def on_sheet(screen: SheetScreen) -> Context:
    seat, viewer = screen.seat, screen.viewer
    if not (seat.campaign_id and viewer.owns(seat)) or seat.npc or seat.character.archived:
        return {}
    listening = Destination.objects.filter(campaign=seat.campaign_id, commands=True)
    senders = list(listening.values_list("sender", flat=True))
    links = Link.objects.filter(user=viewer.user_id, sender__in=senders)
    return {"listening": bool(senders), "link": links.first()}


def on_account(screen: Screen) -> Context:
    user = screen.call.user
    campaigns = Campaign.objects.filter(members__user=user, destinations__commands=True)
    links = Link.objects.filter(user=user).order_by("id")
    return {"links": list(links), "heard_in": list(campaigns.distinct().order_by("created"))}
