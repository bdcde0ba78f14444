"""A campaign of any system in which everything has happened, and the pages that show it."""

from django.utils import translation

from accounts.models import User
from endpoints.writes import writing
from rules.systems import SYSTEMS
from sessions.demo import set_up, translated
from sessions.models import Campaign
from tests.characters.pictures import picture
from tests.people import Person
from tests.replay import replayed
from tests.sessions.experience.wishes import wish

GM = "Мастер"


def _person(username):
    """The same people may play at several tables."""
    known = User.objects.filter(username=username).first()
    return Person.of(known) if known else Person.named(username)


class Played:
    """The system's sample table, and then every feature. `other` is a second GM."""

    def __init__(self, system):
        self.key = system
        self.gm, self.other, self.stranger = map(_person, [GM, "Ольга", "stranger"])
        players = [_person(f"Игрок {n}") for n in range(len(self.system.sample.characters))]
        users = [person.user for person in (self.gm, *players)]
        with writing(), translation.override("en"):
            self.id = set_up(self.system, users[0], users[1:]).id
        Campaign.objects.update(demo=False)
        self.at = f"campaigns/{self.id}/"
        self.player = players[0]
        party = self.gm.get(f"{self.at}characters/")["results"]
        owners = {person.id: person for person in players}
        self.cast = {each["name"]: (owners[each["owner"]], each["id"]) for each in party}
        self.hero = party[0]["id"]
        self.session, self.past = (s["id"] for s in self.gm.get(f"{self.at}sessions/")["results"])
        self.other.post(f"invites/{self.gm.get(self.at)['invite_code']}/accept/")
        self.gm.patch(f"{self.at}members/{self.other.id}/", role="gm")

    @property
    def system(self):
        return SYSTEMS[self.key]

    def with_everything(self):
        self._dress_the_hero()
        self._roll_and_ask()
        self._keep_secrets()
        self._come_and_go()
        self._earn_and_plan()
        self._write_and_post()
        self.gm.patch(self.at, name="Ночь «в» городе", language="ru", hand_rolls=False)
        self.gm.patch(f"{self.at}cover/", pitch="Никто **не спит**")
        self.gm.call("PUT", f"{self.at}cover/picture/", picture())
        self.gm.patch(self.at, approvals=True, proofs=True)
        self.gm.post(f"{self.at}next-session/", at="2999-01-02T18:30:00Z", title="Финал")
        return self

    def checks(self):
        """The sample's everyday rolls, as (owner, character, input)."""
        for evening in (self.system.sample.tonight, self.system.sample.past):
            for name, action, asked in evening.steps:
                if action == self.system.check.name:
                    yield *self.cast[name], {k: v for k, v in asked.items() if k != "faces"}

    def check(self, character=None, by=None, **more):
        """The event of the first of them that the rules allow now."""
        key = self.system.key_of(self.system.check)
        for owner, own, asked in self.checks():
            path = f"characters/{character or own}/actions/{key}/"
            response = (by or owner).send("POST", path, asked | more)
            if response.status_code == 201:
                return response.json()["event"]
        raise AssertionError(response.content)

    def ask(self, characters, by=None, **more):
        asked = next(self.checks())[2]
        fixed = {name: asked[name] for name in self.system.difficulty if name in asked}
        path = f"{self.at}requests/"
        return (by or self.gm).post(path, characters=characters, input=fixed, **more)["id"]

    def _dress_the_hero(self):
        player, hero = self.player, f"characters/{self.hero}/"
        player.patch(
            hero, name="Моль", description="**Курьер**", notes="Долги\r\n\u2028🦋", open=True
        )
        player.call("PUT", f"{hero}portrait/", picture())
        asked = {k: v for k, v in translated(next(self.checks())[2]).items() if k != "label"}
        check = self.system.key_of(self.system.check)
        player.post(f"{hero}saved-rolls/", name="Укус", action=check, input=asked)
        for name in ("Патроны", "Опыт"):
            counted = player.post(f"{hero}counters/", name=name, maximum=6)
        player.post(f"events/{counted['event']['id']}/undo/")
        player.post(f"{hero}counters/{counted['character']['counters'][0]['id']}/step/", by=-1)

    def _roll_and_ask(self):
        gm, at = self.gm, self.at
        gm.post(f"{at}scenes/", text="На крыше")
        self.player.post(f"{at}notes/", text="Я *помню*", visibility="private")
        self.player.post(f"{at}rolls/", expression="2к6kh1 + 3 прыжок", faces=[2, 5])
        gm.post(f"events/{self.check(visibility='blind')['id']}/reveal/")
        everyone = [character for _owner, character in self.cast.values()]
        answer = self.check(request=self.ask(everyone, label="Засада", hidden=True))
        [request] = [r["id"] for r in gm.get(f"{at}requests/")["results"] if r["replies"][1:]]
        silent = next(each for each in everyone if each not in answer["characters"])
        gm.delete(f"characters/{silent}/requests/{request}/")
        gm.delete(f"{at}requests/{self.ask([self.hero])}/")

    def _keep_secrets(self):
        gm, at = self.gm, self.at
        self.npc = gm.post(f"{at}npcs/", name="Тень")["id"]
        gm.post(f"characters/{self.npc}/share/")
        gm.post(f"characters/{self.npc}/rolls/", expression="d20")
        guard = gm.post(f"{at}npcs/", name="Сторож", count=2)["id"]
        gm.post(f"characters/{guard}/reveal/", group=True)
        gm.patch(f"characters/{guard}/", described=True)
        clocks = [gm.post(f"{at}clocks/", name="Облава", hidden=n == 0)["id"] for n in range(3)]
        gm.post(f"{at}clocks/{clocks[0]}/tick/", by=2)
        gm.patch(f"{at}clocks/{clocks[1]}/", name="Рассвет", segments=4)
        gm.delete(f"{at}clocks/{clocks[2]}/")
        entries = gm.post(f"{at}turns/")["entries"]
        gm.post(f"{at}turns/entries/", name="Толпа", number=3)
        for _turn in range(len(entries) + 2):
            gm.post(f"{at}turns/next/")
        gm.patch(f"characters/{self.hero}/gm-notes/", text="Он предатель")
        self.other.patch(f"characters/{self.hero}/gm-notes/", text="Согласна", shared=True)
        gm.patch(f"sessions/{self.past}/gm-notes/", text="Затянули")

    def _come_and_go(self):
        gm, player = self.gm, self.player
        leaver, late = (
            player.post("characters/", system=self.system.key, name=name, sheet={})["id"]
            for name in ("Ушедший", "Спящий")
        )
        for character in (leaver, late):
            player.post(f"characters/{character}/join/", campaign=self.id)
        gm.post(f"characters/{leaver}/approve/")
        gm.post(f"sessions/{self.session}/characters/", character=leaver)
        player.post(f"characters/{leaver}/leave/")
        player.post(f"characters/{late}/archive/")
        self.leaver, self.sleeper = leaver, late
        paused = gm.post(f"{self.at}sessions/", title="Пролог")["id"]
        gm.post(f"sessions/{paused}/pause/")

    def _earn_and_plan(self):
        gm, player, hero = self.gm, self.player, f"characters/{self.hero}/"
        gm.post(f"sessions/{self.past}/experience/", amount=30, reason="За ночь")
        gm.undo(gm.post(f"{hero}experience/", amount=-1, reason="Ошибка"))
        wishes = (wish(self.key, n) | {"note": "Прошу"} for n in range(4))
        asked = [player.post(f"{hero}proposals/", **each)["id"] for each in wishes]
        gm.post(f"proposals/{asked[0]}/approve/", cost=2)
        gm.post(f"proposals/{asked[1]}/decline/", reason="Рано")
        player.delete(f"proposals/{asked[2]}/")
        game = {"at": "2999-03-04T18:00:00Z", "pitch": "*Ночью*", "seats": 1, "notes": "Засада"}
        plan = self.plan = gm.post(f"{self.at}plans/", title="Охота", **game)["id"]
        dropped = self.other.post(f"{self.at}plans/", title="Бал", at="2999-05-06T18:00:00Z")["id"]
        for owner, character in self.cast.values():
            owner.post(f"plans/{plan}/sign-ups/", character=character)
        player.delete(f"plans/{plan}/sign-ups/{self.hero}/")
        gm.patch(f"plans/{plan}/", title="Большая охота")
        self.other.delete(f"plans/{dropped}/")
        gm.patch(f"sessions/{self.session}/", open=True)
        gm.post(f"characters/{self.sleeper}/send-back/", comment="Проснись")

    def _write_and_post(self):
        gm, player, at = self.gm, self.player, self.at
        prince = gm.post(f"{at}pages/", title="Князь", kind="person", gm_text="Должен [[Моль|ей]]")
        cafe = f"pages/{gm.post(f'{at}pages/', title='Кафе', readers='table')['id']}/"
        map = gm.call("POST", f"{cafe}pictures/", picture())["markdown"]
        gm.patch(cafe, text=f"Столик [[Князь|Князя]]\n\n{map}")
        gm.patch(f"pages/{prince['id']}/", title="Регент")
        for game in (self.session, self.plan):
            gm.call("PUT", f"{cafe}pins/{game}/")
        player.post(f"{at}pages/", title="Дневник", text="Был в [[кафе]]")
        thrown = player.post(f"characters/{self.hero}/rolls/", expression="d8")["event"]["id"]
        spoken = {"character": self.hero, "rolls": [thrown], "waits_for": [gm.id]}
        post = player.post(f"{at}notes/", text="Вхожу", **spoken)["event"]["id"]
        player.patch(f"notes/{post}/", text="Вхожу *тихо*")
        gm.post(f"{at}notes/", text="Тебя ждут", to=[player.id], session=self.session)


@replayed
def well_played(system):
    return Played(system).with_everything()


def all_events(person, campaign):
    events = []
    while more := person.get(
        f"campaigns/{campaign}/events/?after={events[-1]['seq'] if events else 0}"
    )["results"]:
        events += more
    return events


def open_every_page(person, campaign):
    """Whatever draws a campaign's data must answer."""
    at, browser = f"campaigns/{campaign}/", person.browser()
    events = all_events(person, campaign)
    pages = [at, f"{at}log/?session=all", f"{at}story/", f"{at}pages/", f"{at}search/?q=о"]
    pages += [f"pages/{page['id']}/" for page in person.get(f"{at}pages/")["results"]]
    pages += [f"{at}log/?session=all&before={event['seq'] + 1}" for event in events[::50]]
    if person.get(at)["role"] == "gm":
        pages += [f"{at}dashboard/", f"{at}dashboard/?session=all"]
    pages += [f"characters/{c['id']}/" for c in person.get(f"{at}characters/")["results"]]
    pages += [f"sessions/{s['id']}/" for s in person.get(f"{at}sessions/")["results"]]
    for page in pages:
        assert browser.get(f"/{page}").status_code == 200, page
    assert person.send("GET", f"{at}events/csv/").status_code == 200
