import re

import pytest

from sessions.wiki.syntax import MAX_LINKS
from tests.sessions.archive.files import export, import_campaign
from tests.sessions.wiki.writing import id_of, write


def text_of(person, page):
    html = re.search(r'<article id="page-text".*?</article>', person.page(f"/{page}"), re.DOTALL)[0]
    return re.sub(r"</?(article|div|p)\b[^>]*>", "", html).strip()


def leads(person, page):
    return {key: target["id"] for key, target in person.get(page)["links"].items()}


def backlinks(person, path):
    return [source["title"] for source in person.get(f"{path}backlinks/")["results"]]


def test_a_link_leads_to_a_page_or_a_character_in_any_case(table, moth):
    prince = write(table.gm, table, "Чёрный Князь", readers="table")
    page = write(table.gm, table, text="У [[черный  князь|Князя]] и [[MOTH]]", readers="table")
    assert text_of(table.fellow, page) == (
        f'У <a href="/{prince}">Князя</a> и <a href="/characters/{moth}/">MOTH</a>'
    )
    assert backlinks(table.fellow, prince) == backlinks(table.fellow, f"characters/{moth}/")
    assert f'href="/{page}">Café' in table.fellow.page(f"/characters/{moth}/")


def test_a_link_to_what_the_reader_may_not_see_is_only_its_caption(table):
    write(table.gm, table, "Traitor")
    table.gm.post(table.path("npcs/"), name="Lurker")
    text = "[[Traitor|A man]], [[Lurker|a shadow]], [[Nobody|a voice]]"
    page = write(table.gm, table, text=text, readers="table")
    assert text_of(table.player, page) == "A man, a shadow, a voice"
    shown = table.player.get(page)
    assert (shown["text"], shown["links"]) == ("A man, a shadow, a voice", {})
    assert table.gm.get(page)["text"] == text
    assert re.findall(r'href="/(\w+)/', text_of(table.gm, page)) == [
        *("pages", "characters", "campaigns")
    ]


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("Hi![[Moth]]", "Hi!<a>Moth</a>"),
        ("[[Moth|*a* <b> `c` \\]]", "<a>*a* &lt;b&gt; `c` \\</a>"),
        ("`[[Moth]]` [[Moth]]", "<code>[[Moth]]</code> <a>Moth</a>"),
        ("[[ Moth | ]]", "<a>Moth</a>"),
        (
            "| a |\n|-|\n| [[Moth|it]] [[Moth\\|its]] [[Hid|den]] |",
            "<td><a>it</a> <a>its</a> den</td>",
        ),
        ("[[Hid|# no heading]]", "# no heading"),
    ],
)
def test_a_caption_stays_text(table, moth, text, drawn):
    page = write(table.gm, table, text=text, readers="table")
    assert drawn in re.sub(r' href="[^"]*"', "", text_of(table.player, page))


def test_links_survive_renames_and_an_archive_and_a_new_link_goes_to_the_new_holder(table, moth):
    old = write(table.gm, table, "Prince", readers="table")
    page = write(table.gm, table, text="[[Prince]]", gm_text="[[Moth]]", readers="table")
    for title in ("Former prince", "Exile"):
        table.gm.patch(old, title=title)
    table.player.patch(f"characters/{moth}/", name="Lamp")
    new = write(table.gm, table, "Prince", text="[[Prince]], [[Lamp]]")
    table.gm.patch(page, text="Still [[Prince]]")
    assert leads(table.gm, page) == {"prince": id_of(old), "moth": moth}
    assert backlinks(table.player, old) == ["Café"]
    table.player.undo(table.gm.events(table.id)[-1])
    assert leads(table.gm, new) == {"prince": id_of(new), "lamp": moth}

    copy = import_campaign(table.stranger, export(table.gm, table.id))["id"]
    pages = table.stranger.get(f"campaigns/{copy}/pages/")["results"]
    assert [{key: to["title"] for key, to in each["links"].items()} for each in pages] == [
        {"prince": "Exile", "moth": "Moth"},
        {},
        {"prince": "Prince", "lamp": "Moth"},
    ]


def test_a_players_guess_does_not_follow_a_secret_to_its_public_name(table):
    secret = write(table.gm, table, "Traitor")
    guess = write(table.player, table, text="Who is the [[Traitor]]?")
    table.gm.patch(secret, title="Ivan")
    table.gm.patch(secret, readers="table")
    assert leads(table.player, guess) == {}


def test_a_backlink_comes_only_from_a_text_that_the_viewer_reads(table):
    other, prince = table.co_gm(), write(table.gm, table, "Prince", readers="table")
    write(table.gm, table, "Plot", text="[[Prince]]")
    cafe = write(table.gm, table, gm_text="[[Prince]]", readers="table")
    other.patch(cafe, gm_text="Nothing")
    found = [backlinks(person, prince) for person in (table.gm, other, table.player)]
    assert found == [["Café", "Plot"], ["Plot"], []]
    assert leads(other, cafe) == leads(table.player, cafe) == {}
    table.gm.patch(cafe, gm_text="")
    assert backlinks(table.gm, prince) == ["Plot"]


def test_completion_offers_what_the_writer_may_see_as_a_link_can_spell_it(table, moth):
    write(table.gm, table, "Mother [dead] | gone", readers="table")
    write(table.gm, table, "A mothball", readers="table")
    write(table.gm, table, "Moth's secret")
    offered = table.player.get(table.path("pages/names/?q=MOT"))["results"]
    assert [target["title"] for target in offered] == ["Moth", "Mother dead gone", "A mothball"]
    page = write(table.player, table, text=f"[[{offered[1]['title']}]]")
    assert list(leads(table.player, page).values()) == [offered[1]["id"]]


def test_too_many_links_are_refused(table):
    text = " ".join(f"[[{number}]]" for number in range(MAX_LINKS + 1))
    assert list(write(table.gm, table, expect=400, text=text)["errors"]) == ["text"]


def test_the_editor_tells_of_a_name_that_has_passed_to_another_page(table):
    old, page = write(table.gm, table, "Prince"), write(table.gm, table, text="[[Prince]]")
    table.gm.patch(old, title="Exile")
    assert "still leads to" not in table.gm.page(f"/{page}edit/")
    new = write(table.gm, table, "Prince")
    assert "still leads to “Exile”" in table.gm.page(f"/{page}edit/")
    table.gm.submit("edit_page", id_of(page), unbind="prince")
    assert leads(table.gm, page) == {"prince": id_of(new)}
    assert "Another page has this title" in table.gm.page(
        f"/{write(table.gm, table, 'PRINCE')}edit/"
    )
