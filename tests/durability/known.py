"""Real ids for every parameter that a route has."""

import uuid

from tests.people import Person
from tests.sessions.chat.mocks import TOKEN, WEBHOOK


def a_notice_for(person):
    host = Person.named(uuid.uuid4().hex, person.origin)
    made = host.post("campaigns/", name="Gone", system="ghouls")
    person.post(f"invites/{made['invite_code']}/accept/")
    host.delete(f"campaigns/{made['id']}/members/{person.id}/")
    return person.get("me/notices/")["results"][0]["id"]


def known_ids(gm, campaign):
    """Of a campaign in which everything has happened. A new kind of id must be added here."""
    at = f"campaigns/{campaign}/"

    def first(path, wanted=bool):
        return next(filter(wanted, gm.get(f"{at}{path}")["results"]))

    hero = first("characters/", lambda character: character["counters"])
    asked = gm.post(f"{at}requests/", characters=[hero["id"]], session=hero["session"])
    page = first("pages/", lambda page: "picture:" in page["text"])
    return {
        "page_id": page["id"],
        "picture_id": gm.get(f"pages/{page['id']}/pictures/")["results"][0]["id"],
        "game_id": hero["session"],
        "spectator_id": gm.post(f"{at}spectators/")["id"],
        "campaign_id": campaign,
        "system": hero["system"],
        "code": gm.get(at)["invite_code"],
        "user_id": first("members/", lambda member: member["role"] == "player")["id"],
        "token_id": gm.post("me/tokens/", name="Spare")["id"],
        "notice_id": a_notice_for(gm),
        "session_id": hero["session"],
        "character_id": hero["id"],
        "counter_id": hero["counters"][0]["id"],
        "roll_id": hero["saved_rolls"][0]["id"],
        "event_id": gm.post(f"{at}rolls/", expression="d6", visibility="blind")["event"]["id"],
        "request_id": asked["id"],
        "clock_id": first(f"clocks/?session={hero['session']}")["id"],
        "entry_id": gm.get(f"{at}turns/?session={hero['session']}")["entries"][0]["id"],
        "plan_id": first("plans/")["id"],
        "proposal_id": first("proposals/")["id"],
        "destination_id": gm.post(f"{at}discord/", webhook=WEBHOOK)["id"],
        "bot_id": gm.post(f"{at}telegram/bots/", 202, token=TOKEN)["id"],
        # Only a message from Telegram makes one.
        "link_id": "unlinked",
    }
