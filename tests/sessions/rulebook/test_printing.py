from django.test import Client
from django.utils.html import escape

NAME = 'Кэн "Ёж" O\'Нил <b>金木 🎲'


def test_a_printed_sheet_holds_the_character_as_text(table):
    moth = table.character(
        table.player,
        NAME,
        qualities=[{"name": "<i>Courier"}],
        gear=[{"name": "Pike", "qualities": [{"name": "Loud", "positive": False}]}],
        wounds=[{"note": "Ribs"}],
    )
    table.player.patch(f"characters/{moth}/", description="Tall", notes="<script>Owes Anvil")
    table.player.post(f"characters/{moth}/counters/", name="Bullets", value=4, maximum=6)
    page = table.player.page(f"/characters/{moth}/print/")
    for text in (NAME, "<i>Courier", "Pike", "Loud", "Ribs", "Tall", "<script>Owes Anvil", "Night"):
        assert escape(text) in page
    assert "Bullets <strong>4 / 6</strong>" in page


def test_only_those_who_may_read_a_sheet_can_print_it(table, moth):
    path = f"/characters/{moth}/print/"
    table.gm.page(path)
    table.fellow.page(path, 404)
    table.player.patch(f"characters/{moth}/", open=True)
    table.fellow.page(path)
    table.stranger.page(path, 404)
    assert Client().get(path).url.startswith("/login/")
