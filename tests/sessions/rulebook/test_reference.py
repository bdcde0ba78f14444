import re

import pytest
from django.test import Client

from rules.systems import SYSTEMS
from tests.people import Person, Table

every_system = pytest.mark.parametrize("key", SYSTEMS)


def chosen(page):
    return [" ".join(text.split()) for text in re.findall(r'class="chosen">([^<]*)', page)]


def test_anyone_can_list_the_systems(db):
    listed = {each["key"]: each for each in Person(language="ru").get("systems/")["results"]}
    assert list(listed) == list(SYSTEMS)
    assert listed["ghouls"]["title"] == "Гули"
    assert "ghouls.check" in listed["ghouls"]["actions"]
    assert listed["ghouls"]["charts"] == ["by_pool", "frenzy_within"]


@every_system
def test_the_rules_need_no_login_and_are_whole_in_both_languages(db, key):
    path = f"systems/{key}/reference/"
    english, russian = (Person(language=code).get(path)["sections"] for code in ("en", "ru"))
    page = Client().get(f"/rules/{key}/").content.decode()
    for section, translated in zip(english, russian, strict=True):
        assert section["html"] in page
        assert re.search("[а-я]", translated["title"], re.IGNORECASE)
        assert not re.search("[a-z]{3,} [a-z]{3,}", re.sub("<[^>]*>", "|", translated["html"]))


@every_system
def test_every_topic_is_a_section_and_every_switch_and_ruling_is_marked(db, key):
    reference = Person().get(f"systems/{key}/reference/")
    ids = [section["id"] for section in reference["sections"]]
    assert len(ids) == len(set(ids))
    assert {*reference["topics"].values(), "notation"} <= set(ids)
    assert SYSTEMS[key].check.name in reference["topics"]
    text = "".join(section["html"] for section in reference["sections"])
    assert text.count('class="ruling"') == text.count("Our ruling") > 0
    assert len(chosen(text)) == len(reference["house_rules"])


def test_house_rules_are_shown_to_the_campaigns_members_alone(db):
    table = Table(empty_pool="one_die")
    page, api = (
        f"/rules/ghouls/?campaign={table.id}",
        f"systems/ghouls/reference/?campaign={table.id}",
    )
    assert chosen(table.player.page(page)) == ["−1 die in all", "One die"]
    assert table.player.get(api)["house_rules"]["empty_pool"] == "one_die"
    for outsiders in (table.stranger.page(page), Client().get(page).content.decode()):
        assert chosen(outsiders) == ["−1 die in all", "The lower of two dice"]
        assert "These are the default rules" in outsiders
        assert "Night" not in outsiders
    table.stranger.get(api, 404)
    Person().get(api, 404)


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/rules/chess/", 404),
        ("/rules/chess/odds/", 404),
        ("/rules/chess/print/", 404),
        ("/rules/ghouls/odds/?chart=none", 404),
        ("/api/v1/systems/chess/reference/", 404),
        ("/rules/ghouls/?campaign=%00", 400),
    ],
)
def test_a_wrong_address_is_refused(table, path, status):
    table.player.page(path, status)


def test_a_refusal_by_a_rule_gives_that_rules_address(table):
    moth = table.character(table.player, wounds=[{}] * 4)
    rule = f"/rules/ghouls/?campaign={table.id}#wounds"
    assert table.player.act(moth, "ghouls.wound", 409)["rule"] == rule
    assert table.player.odds(moth, "ghouls.check", 409, attribute="might")["rule"] == rule
    assert "rule" not in table.fellow.act(moth, "ghouls.wound", 403)


def test_a_result_links_to_its_rule_in_every_log(table, moth):
    table.player.act(moth, "ghouls.hunger_check")
    for log in (f"/characters/{moth}/", f"/characters/{moth}/log/", f"/campaigns/{table.id}/log/"):
        assert f'href="/rules/ghouls/?campaign={table.id}#hunger"' in table.player.page(log)


def test_a_lone_character_links_to_the_default_rules(table):
    lone = table.player.post("characters/", system="ghouls", name="Ash", sheet={})["id"]
    fed = table.player.act(lone, "ghouls.feed")["event"]["id"]
    assert 'href="/rules/ghouls/#feeding"' in table.player.page(f"/events/{fed}/")
    table.player.act(lone, "ghouls.hunger_check")
    assert 'href="/rules/ghouls/#hunger"' in table.player.page(f"/characters/{lone}/")
    assert table.player.act(lone, "ghouls.heal", 409)["rule"] == "/rules/ghouls/#wounds"
