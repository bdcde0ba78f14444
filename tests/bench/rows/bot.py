import asyncio
import time
from concurrent.futures import Future
from itertools import cycle

from tests.bench.figures import Finding, against, medians
from tests.bench.sites import bearer, timed
from tests.bench.wire import request
from tests.people import Person
from tests.sessions.bot.telegram import Telegram, message, user
from tests.sessions.chat.mocks import TOKEN

WHAT = "From a lone command in Telegram to its answer, against the same roll through the API"
GOAL = "at most 3 times"
SECONDS = 200

ROLLS = {"ghouls": "grace", "two_d6": "agility 7", "wod": "dexterity+stealth 7"}
# A chat is answered at once only if it has had a second's rest, so several take turns.
GROUPS = 8


def command(telegram, places, text):
    """A side for `medians`. It starts when the stand-in lets go of the update."""

    async def side():
        sender, chat = next(places)
        await asyncio.sleep(1.1 / GROUPS)
        answered = Future()
        telegram.on_message = lambda body: answered.set_result((time.perf_counter(), body))
        began = time.perf_counter()
        telegram.push(message(sender, text, chat))
        ended, body = await asyncio.wrap_future(answered)
        assert (body["chat_id"], body["text"][0]) == (chat, "#"), body
        return ended - began

    return side


def connected(site, telegram, table, chat):
    """The linked player of a table whose bot listens in this chat."""
    gm, player = (
        Person(token=who["token"], origin=site.origin) for who in (table.gm, table.player()[1])
    )
    gm.post(f"campaigns/{table.id}/telegram/", token=TOKEN, chat=chat, commands=True)
    code, sender = player.post(f"campaigns/{table.id}/telegram/links/")["code"], user(-chat)
    telegram.ask(message(sender, f"/start {code}", sender["id"]), sender["id"])
    return sender, chat


def measure(run):
    with Telegram() as telegram, run.site(SHIRMA_CHAT_ORIGIN=telegram.origin, NO_PROXY="*") as site:
        tables, sides = site.seed(count=(GROUPS + 1) * len(ROLLS)), {}
        for system, text in ROLLS.items():
            # The API's side has a table of its own, whose rolls are posted nowhere.
            apart, *own = [table for table in tables if table.system == system]
            places = [connected(site, telegram, t, -1 - tables.index(t)) for t in own]
            character, player = apart.player()
            roll = request(
                f"/api/v1/characters/{character}/rolls/", bearer(player), {"expression": text}
            )
            sides[system, "bot"] = command(telegram, cycle(places), f"/r {text}")
            sides[system, "api"] = timed(site.port, roll)
        taken = asyncio.run(medians(sides, run.size(60, 5)))
    for system in ROLLS:
        bot, api = taken[system, "bot"], taken[system, "api"]
        yield Finding(against(bot, api), bot <= 3 * api, f"`{system}`")
