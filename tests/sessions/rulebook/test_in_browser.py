import io
import os
import re
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from rules.systems import SYSTEMS
from tests.axe import violations
from tests.browsing import LAPTOP, PHONE, snap, tap, visit
from tests.characters.pictures import picture
from tests.expecting import expect

NARROW = PHONE | {"viewport": {"width": 360, "height": 800}}
CHOOSE = """choice => {
    choice.selected = choice.checked = true;
    choice.dispatchEvent(new Event("input", { bubbles: true }));
}"""


def printed_pages(page, name):
    """The size of each page in the browser's own PDF, in whole millimetres."""
    folder = os.environ.get("SCREENSHOTS")
    pdf = page.pdf(prefer_css_page_size=True, path=folder and Path(folder) / f"{name}.pdf")
    boxes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
    return [tuple(round(float(points) / 72 * 25.4) for points in box) for box in boxes]


def printed_texts(page):
    pdf = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True)))
    return [" ".join(each.extract_text().split()) for each in pdf.pages]


@pytest.mark.parametrize("key", SYSTEMS)
@pytest.mark.parametrize(
    ("device", "locale", "scheme"),
    [(NARROW, "ru", "dark"), (LAPTOP, "en", "light")],
    ids=["ru", "en"],
)
def test_the_rules_and_charts_fit_the_screen_and_pass_axe(screens, key, device, locale, scheme):
    page = screens.open(device, locale, color_scheme=scheme)
    charts = {each.name: f"odds/?chart={each.name}" for each in SYSTEMS[key].explorers}
    for name, path in {"rules": "", "blank": "print/", **charts}.items():
        assert page.goto(f"/rules/{key}/{path}").ok
        snap(page, f"{key}-{name}-{locale}")
        assert page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"]
        assert not (report := violations(page)), report


@pytest.mark.parametrize("key", SYSTEMS)
def test_a_sheet_prints_on_one_page_of_a4_filled_or_blank(screens, live_table, key):
    table = live_table(key)
    name, made = next(iter(SYSTEMS[key].sample.characters.items()))
    character = table.gm.post("characters/", system=key, name=name, campaign=table.id, **made)["id"]
    table.gm.patch(f"characters/{character}/", description="Высокая.", notes="**Долг:** 20 монет")
    face = io.BytesIO()
    Image.radial_gradient("L").save(face, "PNG")
    table.gm.call("PUT", f"characters/{character}/portrait/", face.getvalue())
    table.gm.post(f"characters/{character}/counters/", name="Патроны", value=4, maximum=6)
    page = screens.logged_in(f"gm{table.suffix}", locale="ru", color_scheme="dark")
    visit(page, f"/characters/{character}/")
    page.get_by_role("link", name="Печать").click()
    expect(page.locator(".paper h1")).to_have_text(name)
    page.wait_for_function("() => document.querySelector('img.paper-portrait').naturalWidth")
    assert printed_pages(page, f"{key}-filled") == [(210, 297)]
    page.goto(f"/rules/{key}/print/")
    assert printed_pages(page, f"{key}-blank") == [(210, 297)]


@pytest.mark.parametrize("key", SYSTEMS)
def test_every_choice_in_an_explorers_form_gives_a_chart(screens, key):
    page = screens.open()
    for explorer in SYSTEMS[key].explorers:
        page.goto(f"/rules/{key}/odds/?chart={explorer.name}")
        for choice in page.locator("#explore option, #explore [type=radio]").all():
            with page.expect_response(re.compile("only=chart")) as answer:
                choice.evaluate(CHOOSE)
            assert answer.value.ok, answer.value.url


def test_the_chart_follows_its_form_and_its_address_can_be_shared(screens):
    page = screens.open()
    page.goto("/rules/ghouls/odds/")
    first = page.locator(".chances tbody td").first
    expect(first).to_contain_text("1/9")
    # Hindrances change the size of a pool, and not the odds of any one size.
    expect(page.locator("[name='house_rules.negative_qualities']").first).to_be_hidden()
    page.check("[value=one_die]")
    expect(first).to_contain_text("1/3")
    page.reload()
    expect(first).to_contain_text("1/3")

    page.click("text=How soon a frenzy comes")
    page.fill("[name=checks]", "99")
    expect(page.locator("#explore .error")).to_have_text("The most allowed is 50.")
    page.fill("[name=checks]", "3")
    expect(page.locator(".chances tbody tr")).to_have_count(3)
    expect(page.locator("#explore .error")).to_have_count(0)


def test_a_result_and_a_refusal_lead_to_their_rules(screens, live_table):
    table = live_table(empty_pool="one_die")
    sheet = f"/characters/{table.character(table.player)}/"
    page = screens.logged_in(f"player{table.suffix}", PHONE)
    visit(page, sheet)
    tap(page, "#roll-might")
    tap(page, "#tray-check summary")
    page.fill("#tray-check [name=faces]", "6")
    tap(page, "#tray-check .primary")
    expect(page.locator("#tray-check .error a")).to_have_attribute("href", re.compile("#real-dice"))
    page.fill("#tray-check [name=faces]", "6 1")
    tap(page, "#tray-check .primary")
    expect(page.locator("#result .rule-link")).to_be_visible()
    snap(page, "rule-link")
    tap(page, "#result .rule-link")
    expect(page.locator(".rule:target h2")).to_have_text("Checks")
    expect(page.locator(".switch .chosen").last).to_contain_text("One die at your table")

    visit(page, f"/characters/{table.character(table.player, wounds=[{}] * 4)}/")
    page.locator("#roll-might").click(force=True)
    snap(page, "rule-toast")
    tap(page, "#toast a")
    expect(page.locator(".rule:target h2")).to_have_text("Wounds")


def test_a_long_sheet_names_its_later_pages_and_prints_none_that_is_empty(screens, live_table):
    table = live_table()
    moth = table.character(table.player, 'Моль "}')
    table.player.call("PUT", f"characters/{moth}/portrait/", picture((200, 500)))
    page = screens.logged_in(f"player{table.suffix}")
    counts = []
    # A line at a time, so that the sheet ends at every height around the foot of the page.
    for number in range(16):
        table.player.act(moth, "ghouls.add_quality", name=f"Quality {number}")
        page.goto(f"/characters/{moth}/print/")
        texts = printed_texts(page)
        assert all("Qualit" in text or "highest" in text or "failure" in text for text in texts)
        assert all('Моль "}' in text for text in texts)
        counts.append(len(texts))
    assert (counts[0], counts[-1]) == (1, 2)
    box = page.locator("img.paper-portrait").bounding_box()
    assert box["height"] / box["width"] == pytest.approx(2.5, rel=0.1)
