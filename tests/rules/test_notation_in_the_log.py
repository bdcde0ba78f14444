from django.utils.html import strip_tags


def told(table, expression, faces):
    """The log page's text, with each drawn die as its face."""
    table.player.post(f"campaigns/{table.id}/rolls/", expression=expression, faces=faces)
    return " ".join(strip_tags(table.fellow.page(f"/campaigns/{table.id}/log/")).split())


def test_the_log_shows_each_die_in_its_place_with_what_became_of_it(table):
    text = told(table, "2к20!kh2 - d100 прыжок", [20, 3, 7, 99])
    assert "−72 2d20!kh2 20! 3 (dropped) 7 − 1d100 99 прыжок" in text


def test_many_dice_are_written_and_not_drawn(table):
    assert "62 31d6" + " [2]" * 31 in told(table, "31d6", [2] * 31)
